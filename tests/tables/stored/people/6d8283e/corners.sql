BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE entries (
	code TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	data TEXT NOT NULL, progress TEXT, 
	PRIMARY KEY (code, seq), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "entries" VALUES('CJ7F7T',1,'checkpoint',1.79871586435427856451e+09,'{"version":1,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"74c4d7d9","name":"Mum","bot":null,"token":"0be64bde6db0b2fb068b519ad99910fd3dc954a8785ecb9227f6a54f27485f71","player":"5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257","salt":"fJ8BjxJkeRJGSB2uuOOPZDj0dR7ZTWd-","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},null],"owner":"74c4d7d9","host":"74c4d7d9","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[],"previous":null}','-1');
INSERT INTO "entries" VALUES('CJ7F7T',2,'setup',1.79871586435695672038e+09,'{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"74c4d7d9","name":"Mum","bot":null,"token":"0be64bde6db0b2fb068b519ad99910fd3dc954a8785ecb9227f6a54f27485f71","player":"5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257","salt":"fJ8BjxJkeRJGSB2uuOOPZDj0dR7ZTWd-","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"0a5e5579","name":"Cy","bot":null,"token":"66eb08e495b3d990ae88e364516c8b62a49992b5e80971564479ec42eec07560","player":"3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783","salt":"w4fAnSMvjFHKzXfNckOoy18r8daTCE2g","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"74c4d7d9","host":"74c4d7d9","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null}','-1');
INSERT INTO "entries" VALUES('CJ7F7T',3,'checkpoint',1.79871586436009478571e+09,'{"version":3,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"74c4d7d9","name":"Mum","bot":null,"token":"0be64bde6db0b2fb068b519ad99910fd3dc954a8785ecb9227f6a54f27485f71","player":"5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257","salt":"fJ8BjxJkeRJGSB2uuOOPZDj0dR7ZTWd-","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"0a5e5579","name":"Cy","bot":null,"token":"66eb08e495b3d990ae88e364516c8b62a49992b5e80971564479ec42eec07560","player":"3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783","salt":"w4fAnSMvjFHKzXfNckOoy18r8daTCE2g","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"74c4d7d9","host":"74c4d7d9","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"earlier":0,"results":[],"seed":"248412315607131036147830195474943197271"},"chat":[],"previous":null}','0 20 20');
INSERT INTO "entries" VALUES('CJ7F7T',4,'resign',1.7987158643635318279e+09,'{"seat":1}','-1 20 20');
INSERT INTO "entries" VALUES('CK7DYD',1,'checkpoint',1.798715864217808485e+09,'{"version":1,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"ec397f4d","name":"Ida","bot":null,"token":null,"player":"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"850d55fc","name":"Jon","bot":null,"token":null,"player":"imported:0b83d9b0fdec4787","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"ec397f4d","host":"ec397f4d","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"earlier":0,"results":[],"seed":"219965473919425618089421250514811849950"},"chat":[],"previous":null}','0 20 20');
INSERT INTO "entries" VALUES('CK7DYD',2,'resign',1.798715864217808485e+09,'{"seat":1}','-1 20 20');
INSERT INTO "entries" VALUES('DC9KJM',1,'checkpoint',1.79871586432379937173e+09,'{"version":1,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"a182c2ad","name":"Mum","bot":null,"token":"c07435c7d701b9b82e2b272ca52ddfc9de3025ae9a2b4d0f3e4d2cfd4d5d979c","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"TjJPcTb0GACGjQN88y8-oPjVUhNU2C9J","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},null],"owner":"a182c2ad","host":"a182c2ad","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[],"previous":null}','-1');
INSERT INTO "entries" VALUES('DC9KJM',2,'setup',1.79871586432568097112e+09,'{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"a182c2ad","name":"Mum","bot":null,"token":"c07435c7d701b9b82e2b272ca52ddfc9de3025ae9a2b4d0f3e4d2cfd4d5d979c","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"TjJPcTb0GACGjQN88y8-oPjVUhNU2C9J","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"be5d592e","name":"Ben","bot":null,"token":"584462fa17194ec9b6e7bc622328d6d90810385b26592f8c069ebc93d6b5e7f9","player":"5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257","salt":"symN7Wo8ciuOkim5QK6Yj6xcK2e89th0","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"a182c2ad","host":"a182c2ad","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null}','-1');
INSERT INTO "entries" VALUES('DC9KJM',3,'checkpoint',1.7987158643280391693e+09,'{"version":3,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"a182c2ad","name":"Mum","bot":null,"token":"c07435c7d701b9b82e2b272ca52ddfc9de3025ae9a2b4d0f3e4d2cfd4d5d979c","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"TjJPcTb0GACGjQN88y8-oPjVUhNU2C9J","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"be5d592e","name":"Ben","bot":null,"token":"584462fa17194ec9b6e7bc622328d6d90810385b26592f8c069ebc93d6b5e7f9","player":"5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257","salt":"symN7Wo8ciuOkim5QK6Yj6xcK2e89th0","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"a182c2ad","host":"a182c2ad","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"earlier":0,"results":[],"seed":"170427588441164361327015593418349709299"},"chat":[],"previous":null}','0 20 20');
INSERT INTO "entries" VALUES('DC9KJM',4,'resign',1.7987158643314502239e+09,'{"seat":1}','-1 20 20');
INSERT INTO "entries" VALUES('DPN39J',1,'erased',1.79871586399785065649e+09,'{}','-1');
INSERT INTO "entries" VALUES('DPN39J',2,'erased',1.79871586400787377355e+09,'{}','-1');
INSERT INTO "entries" VALUES('DPN39J',3,'erased',1.79871586401120328903e+09,'{}','-1');
INSERT INTO "entries" VALUES('DPN39J',4,'erased',1.79871586401383113862e+09,'{}','0 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',5,'erased',1.79871586401711130139e+09,'{}','0 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',6,'erased',1.79871586402057790756e+09,'{}','-1 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',7,'erased',1.79871586405029153816e+09,'{}','1 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',8,'erased',1.79871586405600047105e+09,'{}','1 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',9,'erased',1.79871586405959248545e+09,'{}','-1 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',10,'erased',1.79871586407721591001e+09,'{}','2 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',11,'erased',1.79871586408290934562e+09,'{}','2 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',12,'erased',1.7987158640861318111e+09,'{}','-1 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',13,'erased',1.79871586409537076957e+09,'{}','-1 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',14,'erased',1.79871586409942126275e+09,'{}','-1 20 20 20');
INSERT INTO "entries" VALUES('DPN39J',15,'erased',1.79871586410332584384e+09,'{}','-1');
INSERT INTO "entries" VALUES('DPN39J',16,'erased',1.79871586411597037319e+09,'{}','-1');
INSERT INTO "entries" VALUES('DPN39J',17,'erased',1.79871586412148618699e+09,'{}','0 20 20');
INSERT INTO "entries" VALUES('DPN39J',18,'erased',1.79871586412925291058e+09,'{}','-1 20 20');
INSERT INTO "entries" VALUES('DPN39J',19,'erased',1.79871586412925291058e+09,'{}','-1 20 20');
INSERT INTO "entries" VALUES('DPN39J',20,'checkpoint',1.79871586412925291058e+09,'{"version":17,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[null,null],"owner":null,"host":null,"target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":"S","position":null,"origin":null},"deal":4,"game":null,"chat":[],"previous":{"deal":4,"points":100,"winners":["6d0d09a8"],"match_winners":[]}}','-1');
INSERT INTO "entries" VALUES('DWXXKM',1,'checkpoint',1.79871586428655338288e+09,'{"version":1,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"6121d338","name":"Ida","bot":null,"token":null,"player":"imported:56b30f0db3aa4173","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"ef304805","name":"Jon","bot":null,"token":null,"player":"bb472edb86809a761936d90c70aeb4346618aa71da7a00c16e334863499108fd","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"ef304805","host":"ef304805","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"earlier":0,"results":[],"seed":"219965473919425618089421250514811849950"},"chat":[],"previous":null}','0 20 20');
INSERT INTO "entries" VALUES('DWXXKM',2,'resign',1.79871586428655338288e+09,'{"seat":1}','-1 20 20');
INSERT INTO "entries" VALUES('EJD9PJ',1,'checkpoint',1.79871586430089855195e+09,'{"version":1,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"7749072f","name":"Ida","bot":null,"token":null,"player":"imported:56b30f0db3aa4173","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"f028c2b9","name":"Jon","bot":null,"token":null,"player":"bb472edb86809a761936d90c70aeb4346618aa71da7a00c16e334863499108fd","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"f028c2b9","host":"f028c2b9","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"earlier":0,"results":[],"seed":"303372231377307665988675531326533969000"},"chat":[],"previous":null}','0 20 20');
INSERT INTO "entries" VALUES('EJD9PJ',2,'resign',1.79871586430089855195e+09,'{"seat":1}','-1 20 20');
INSERT INTO "entries" VALUES('NJRNCY',1,'checkpoint',1.7987158642582659721e+09,'{"version":1,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"5269cca3","name":"Ida","bot":null,"token":null,"player":"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"357730bc","name":"Jon","bot":null,"token":null,"player":"imported:0b83d9b0fdec4787","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"5269cca3","host":"5269cca3","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"earlier":0,"results":[],"seed":"128410385174706068021004348780994936861"},"chat":[],"previous":null}','0 20 20');
INSERT INTO "entries" VALUES('NJRNCY',2,'resign',1.7987158642582659721e+09,'{"seat":1}','-1 20 20');
INSERT INTO "entries" VALUES('WMFYP4',1,'checkpoint',1.79871586423269724849e+09,'{"version":1,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"76076e63","name":"Ida","bot":null,"token":null,"player":"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"cf391b7b","name":"Jon","bot":null,"token":null,"player":"imported:0b83d9b0fdec4787","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"76076e63","host":"76076e63","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"earlier":0,"results":[],"seed":"303372231377307665988675531326533969000"},"chat":[],"previous":null}','0 20 20');
INSERT INTO "entries" VALUES('WMFYP4',2,'resign',1.79871586423269724849e+09,'{"seat":1}','-1 20 20');
INSERT INTO "entries" VALUES('YHRDNN',1,'checkpoint',1.79871586431004905695e+09,'{"version":1,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"19eaebcb","name":"Ida","bot":null,"token":null,"player":"imported:56b30f0db3aa4173","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"9bed086f","name":"Jon","bot":null,"token":null,"player":"bb472edb86809a761936d90c70aeb4346618aa71da7a00c16e334863499108fd","salt":null,"guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"9bed086f","host":"9bed086f","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":null,"title":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"earlier":0,"results":[],"seed":"128410385174706068021004348780994936861"},"chat":[],"previous":null}','0 20 20');
INSERT INTO "entries" VALUES('YHRDNN',2,'resign',1.79871586431004905695e+09,'{"seat":1}','-1 20 20');
CREATE TABLE merged_players (
	player TEXT NOT NULL, 
	heir TEXT NOT NULL, 
	PRIMARY KEY (player)
);
INSERT INTO "merged_players" VALUES('bb472edb86809a761936d90c70aeb4346618aa71da7a00c16e334863499108fd','bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7');
INSERT INTO "merged_players" VALUES('5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257','45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7');
CREATE TABLE nudges (
	code TEXT NOT NULL, 
	seat_id TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (code, seat_id), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
CREATE TABLE profiles (
	player TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (player)
);
CREATE TABLE push_keys (
	id INTEGER NOT NULL, 
	pem TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE push_subscriptions (
	endpoint TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	data TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (endpoint, secret)
);
CREATE TABLE reviews (
	code TEXT NOT NULL, 
	deal INTEGER NOT NULL, 
	figures TEXT NOT NULL, 
	review TEXT NOT NULL, 
	PRIMARY KEY (code, deal), 
	FOREIGN KEY(code, deal) REFERENCES rounds (code, deal) ON DELETE CASCADE
);
CREATE TABLE round_seats (
	code TEXT NOT NULL, 
	deal INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	bot TEXT, 
	player TEXT, 
	guest BOOLEAN NOT NULL, 
	won BOOLEAN NOT NULL, 
	helped BOOLEAN NOT NULL, 
	stood_in BOOLEAN NOT NULL, finished DOUBLE, lineup TEXT, 
	PRIMARY KEY (code, deal, seat), 
	FOREIGN KEY(code, deal) REFERENCES rounds (code, deal) ON DELETE CASCADE
);
INSERT INTO "round_seats" VALUES('DPN39J',1,0,'?',NULL,NULL,0,0,0,0,NULL,NULL);
INSERT INTO "round_seats" VALUES('DPN39J',1,1,'Bob',NULL,'81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9',0,0,0,0,1.79871586402057790756e+09,'[["?",null,null,false,null,false,true],["Bob",null,"81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9",false,null,false,true],["Cat",null,"77af778b51abd4a3c51c5ddd97204a9c3ae614ebccb75a606c3b6865aed6744e",false,null,true,true]]');
INSERT INTO "round_seats" VALUES('DPN39J',1,2,'Cat',NULL,'77af778b51abd4a3c51c5ddd97204a9c3ae614ebccb75a606c3b6865aed6744e',0,1,0,0,1.79871586402057790756e+09,'[["?",null,null,false,null,false,true],["Bob",null,"81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9",false,null,false,true],["Cat",null,"77af778b51abd4a3c51c5ddd97204a9c3ae614ebccb75a606c3b6865aed6744e",false,null,true,true]]');
INSERT INTO "round_seats" VALUES('DPN39J',2,0,'?',NULL,NULL,0,0,0,0,NULL,NULL);
INSERT INTO "round_seats" VALUES('DPN39J',2,1,'Bob',NULL,'81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9',0,0,0,0,1.79871586405959248545e+09,'[["?",null,null,false,null,false,true],["Bob",null,"81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9",false,null,false,true],["Cat",null,"77af778b51abd4a3c51c5ddd97204a9c3ae614ebccb75a606c3b6865aed6744e",false,null,true,true]]');
INSERT INTO "round_seats" VALUES('DPN39J',2,2,'Cat',NULL,'77af778b51abd4a3c51c5ddd97204a9c3ae614ebccb75a606c3b6865aed6744e',0,1,0,0,1.79871586405959248545e+09,'[["?",null,null,false,null,false,true],["Bob",null,"81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9",false,null,false,true],["Cat",null,"77af778b51abd4a3c51c5ddd97204a9c3ae614ebccb75a606c3b6865aed6744e",false,null,true,true]]');
INSERT INTO "round_seats" VALUES('DPN39J',3,0,'?',NULL,NULL,0,0,0,0,NULL,NULL);
INSERT INTO "round_seats" VALUES('DPN39J',3,1,'Bob',NULL,'81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9',0,0,0,0,1.7987158640861318111e+09,'[["?",null,null,false,null,false,true],["Bob",null,"81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9",false,null,false,true],["Cat",null,"77af778b51abd4a3c51c5ddd97204a9c3ae614ebccb75a606c3b6865aed6744e",false,null,true,true]]');
INSERT INTO "round_seats" VALUES('DPN39J',3,2,'Cat',NULL,'77af778b51abd4a3c51c5ddd97204a9c3ae614ebccb75a606c3b6865aed6744e',0,1,0,0,1.7987158640861318111e+09,'[["?",null,null,false,null,false,true],["Bob",null,"81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9",false,null,false,true],["Cat",null,"77af778b51abd4a3c51c5ddd97204a9c3ae614ebccb75a606c3b6865aed6744e",false,null,true,true]]');
INSERT INTO "round_seats" VALUES('CK7DYD',1,0,'Ida',NULL,'bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7',0,1,0,0,1.79871586391256642343e+09,'[["Ida",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,true,true],["Jon",null,"imported:0b83d9b0fdec4787",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('CK7DYD',1,1,'Jon',NULL,'imported:0b83d9b0fdec4787',0,0,0,0,1.79871586391256642343e+09,'[["Ida",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,true,true],["Jon",null,"imported:0b83d9b0fdec4787",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('WMFYP4',1,0,'Ida',NULL,'bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7',0,1,0,0,1.79871586390039348598e+09,'[["Ida",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,true,true],["Jon",null,"imported:0b83d9b0fdec4787",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('WMFYP4',1,1,'Jon',NULL,'imported:0b83d9b0fdec4787',0,0,0,0,1.79871586390039348598e+09,'[["Ida",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,true,true],["Jon",null,"imported:0b83d9b0fdec4787",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('NJRNCY',1,0,'Ida',NULL,'bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7',0,1,0,0,1.79871586388465476034e+09,'[["Ida",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,true,true],["Jon",null,"imported:0b83d9b0fdec4787",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('NJRNCY',1,1,'Jon',NULL,'imported:0b83d9b0fdec4787',0,0,0,0,1.79871586388465476034e+09,'[["Ida",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,true,true],["Jon",null,"imported:0b83d9b0fdec4787",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('DWXXKM',1,0,'Ida',NULL,'imported:56b30f0db3aa4173',0,1,0,0,1.79871586391256642343e+09,'[["Ida",null,"imported:56b30f0db3aa4173",false,null,true,true],["Jon",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('DWXXKM',1,1,'Jon',NULL,'bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7',0,0,0,0,1.79871586391256642343e+09,'[["Ida",null,"imported:56b30f0db3aa4173",false,null,true,true],["Jon",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('EJD9PJ',1,0,'Ida',NULL,'imported:56b30f0db3aa4173',0,1,0,0,1.79871586390039348598e+09,'[["Ida",null,"imported:56b30f0db3aa4173",false,null,true,true],["Jon",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('EJD9PJ',1,1,'Jon',NULL,'bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7',0,0,0,0,1.79871586390039348598e+09,'[["Ida",null,"imported:56b30f0db3aa4173",false,null,true,true],["Jon",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('YHRDNN',1,0,'Ida',NULL,'imported:56b30f0db3aa4173',0,1,0,0,1.79871586388465476034e+09,'[["Ida",null,"imported:56b30f0db3aa4173",false,null,true,true],["Jon",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('YHRDNN',1,1,'Jon',NULL,'bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7',0,0,0,0,1.79871586388465476034e+09,'[["Ida",null,"imported:56b30f0db3aa4173",false,null,true,true],["Jon",null,"bb6b24bf13999272b27006f7711965f77861a326a30b43b9b1852a500ad68ac7",false,null,false,true]]');
INSERT INTO "round_seats" VALUES('DC9KJM',1,0,'Mum',NULL,'45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7',0,1,0,0,1.7987158643314502239e+09,'[["Ben",null,"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7",false,null,false,true],["Mum",null,"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7",false,null,true,true]]');
INSERT INTO "round_seats" VALUES('DC9KJM',1,1,'Ben',NULL,'45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7',0,0,0,0,1.7987158643314502239e+09,'[["Ben",null,"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7",false,null,false,true],["Mum",null,"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7",false,null,true,true]]');
INSERT INTO "round_seats" VALUES('CJ7F7T',1,0,'Mum',NULL,'45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7',0,1,0,0,1.7987158643635318279e+09,'[["Cy",null,"3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783",false,null,false,true],["Mum",null,"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7",false,null,true,true]]');
INSERT INTO "round_seats" VALUES('CJ7F7T',1,1,'Cy',NULL,'3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783',0,0,0,0,1.7987158643635318279e+09,'[["Cy",null,"3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783",false,null,false,true],["Mum",null,"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7",false,null,true,true]]');
CREATE TABLE rounds (
	code TEXT NOT NULL, 
	deal INTEGER NOT NULL, 
	finished DOUBLE NOT NULL, 
	origin TEXT, 
	points INTEGER NOT NULL, 
	blocked BOOLEAN NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (code, deal), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "rounds" VALUES('DPN39J',1,1.79871586402057790756e+09,NULL,200,0,'{"format": 1, "rules": {"players": 3, "stock": 20, "start": "any", "completed": "restart", "discard": "optional", "first_turn_piles": 1, "wild_discard": true, "teams": false}, "seed": "265855257373319906561427592750654072272", "starter": 0, "names": ["?", "Bob", "Cat"], "moves": [], "resigned": [0, 1]}');
INSERT INTO "rounds" VALUES('DPN39J',2,1.79871586405959248545e+09,NULL,200,0,'{"format": 1, "rules": {"players": 3, "stock": 20, "start": "any", "completed": "restart", "discard": "optional", "first_turn_piles": 1, "wild_discard": true, "teams": false}, "seed": "191369813353854222910755013839267536640", "starter": 1, "names": ["?", "Bob", "Cat"], "moves": [], "resigned": [0, 1]}');
INSERT INTO "rounds" VALUES('DPN39J',3,1.7987158640861318111e+09,NULL,200,0,'{"format": 1, "rules": {"players": 3, "stock": 20, "start": "any", "completed": "restart", "discard": "optional", "first_turn_piles": 1, "wild_discard": true, "teams": false}, "seed": "21413730505265288205067432993923739194", "starter": 2, "names": ["?", "Bob", "Cat"], "moves": [], "resigned": [0, 1]}');
INSERT INTO "rounds" VALUES('CK7DYD',1,1.79871586391256642343e+09,NULL,100,0,'{"format":1,"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"219965473919425618089421250514811849950","starter":0,"names":["Ida","Jon"],"moves":[],"resigned":[1]}');
INSERT INTO "rounds" VALUES('WMFYP4',1,1.79871586390039348598e+09,NULL,100,0,'{"format":1,"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"303372231377307665988675531326533969000","starter":0,"names":["Ida","Jon"],"moves":[],"resigned":[1]}');
INSERT INTO "rounds" VALUES('NJRNCY',1,1.79871586388465476034e+09,NULL,100,0,'{"format":1,"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"128410385174706068021004348780994936861","starter":0,"names":["Ida","Jon"],"moves":[],"resigned":[1]}');
INSERT INTO "rounds" VALUES('DWXXKM',1,1.79871586391256642343e+09,NULL,100,0,'{"format":1,"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"219965473919425618089421250514811849950","starter":0,"names":["Ida","Jon"],"moves":[],"resigned":[1]}');
INSERT INTO "rounds" VALUES('EJD9PJ',1,1.79871586390039348598e+09,NULL,100,0,'{"format":1,"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"303372231377307665988675531326533969000","starter":0,"names":["Ida","Jon"],"moves":[],"resigned":[1]}');
INSERT INTO "rounds" VALUES('YHRDNN',1,1.79871586388465476034e+09,NULL,100,0,'{"format":1,"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"128410385174706068021004348780994936861","starter":0,"names":["Ida","Jon"],"moves":[],"resigned":[1]}');
INSERT INTO "rounds" VALUES('DC9KJM',1,1.7987158643314502239e+09,NULL,100,0,'{"format":1,"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"170427588441164361327015593418349709299","starter":0,"names":["Mum","Ben"],"moves":[],"resigned":[1]}');
INSERT INTO "rounds" VALUES('CJ7F7T',1,1.7987158643635318279e+09,NULL,100,0,'{"format":1,"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"248412315607131036147830195474943197271","starter":0,"names":["Mum","Cy"],"moves":[],"resigned":[1]}');
CREATE TABLE standings (
	code TEXT NOT NULL, 
	deal INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	seat_id TEXT NOT NULL, 
	finished DOUBLE NOT NULL, 
	won BOOLEAN NOT NULL, 
	points INTEGER NOT NULL, 
	PRIMARY KEY (code, deal, seat), 
	FOREIGN KEY(code, deal) REFERENCES rounds (code, deal) ON DELETE CASCADE
);
INSERT INTO "standings" VALUES('DPN39J',1,1,'f8c78717',1.79871586402057790756e+09,0,0);
INSERT INTO "standings" VALUES('DPN39J',1,2,'4e1c9e2b',1.79871586402057790756e+09,1,200);
INSERT INTO "standings" VALUES('DPN39J',2,1,'f8c78717',1.79871586405959248545e+09,0,0);
INSERT INTO "standings" VALUES('DPN39J',2,2,'4e1c9e2b',1.79871586405959248545e+09,1,200);
INSERT INTO "standings" VALUES('DPN39J',3,1,'f8c78717',1.7987158640861318111e+09,0,0);
INSERT INTO "standings" VALUES('DPN39J',3,2,'4e1c9e2b',1.7987158640861318111e+09,1,200);
INSERT INTO "standings" VALUES('CK7DYD',1,0,'ec397f4d',1.798715864217808485e+09,1,100);
INSERT INTO "standings" VALUES('CK7DYD',1,1,'850d55fc',1.798715864217808485e+09,0,0);
INSERT INTO "standings" VALUES('WMFYP4',1,0,'76076e63',1.79871586423269724849e+09,1,100);
INSERT INTO "standings" VALUES('WMFYP4',1,1,'cf391b7b',1.79871586423269724849e+09,0,0);
INSERT INTO "standings" VALUES('NJRNCY',1,0,'5269cca3',1.7987158642582659721e+09,1,100);
INSERT INTO "standings" VALUES('NJRNCY',1,1,'357730bc',1.7987158642582659721e+09,0,0);
INSERT INTO "standings" VALUES('DWXXKM',1,0,'6121d338',1.79871586428655338288e+09,1,100);
INSERT INTO "standings" VALUES('DWXXKM',1,1,'ef304805',1.79871586428655338288e+09,0,0);
INSERT INTO "standings" VALUES('EJD9PJ',1,0,'7749072f',1.79871586430089855195e+09,1,100);
INSERT INTO "standings" VALUES('EJD9PJ',1,1,'f028c2b9',1.79871586430089855195e+09,0,0);
INSERT INTO "standings" VALUES('YHRDNN',1,0,'19eaebcb',1.79871586431004905695e+09,1,100);
INSERT INTO "standings" VALUES('YHRDNN',1,1,'9bed086f',1.79871586431004905695e+09,0,0);
INSERT INTO "standings" VALUES('DC9KJM',1,0,'a182c2ad',1.7987158643314502239e+09,1,100);
INSERT INTO "standings" VALUES('DC9KJM',1,1,'be5d592e',1.7987158643314502239e+09,0,0);
INSERT INTO "standings" VALUES('CJ7F7T',1,0,'74c4d7d9',1.7987158643635318279e+09,1,100);
INSERT INTO "standings" VALUES('CJ7F7T',1,1,'0a5e5579',1.7987158643635318279e+09,0,0);
CREATE TABLE table_players (
	code TEXT NOT NULL, 
	player TEXT NOT NULL, summary TEXT, kept_for TEXT, 
	PRIMARY KEY (code, player), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "table_players" VALUES('DPN39J','77af778b51abd4a3c51c5ddd97204a9c3ae614ebccb75a606c3b6865aed6744e','{"seat": null, "id": null, "salt": null, "winners": [], "chat_ids": [], "phase": "lobby", "names": [null, null], "rules": {"players": 2, "stock": 20, "start": "any", "completed": "restart", "discard": "optional", "first_turn_piles": 1, "wild_discard": true, "teams": false}, "round": 0, "scores": [0, 0], "origin": null, "preset": "open", "bots": [null, null], "target": null, "rounds": null, "minutes": null, "scoring": "winner", "title": "S"}','title');
INSERT INTO "table_players" VALUES('DPN39J','81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9','{"seat": null, "id": null, "salt": null, "winners": [], "chat_ids": [], "phase": "lobby", "names": [null, null], "rules": {"players": 2, "stock": 20, "start": "any", "completed": "restart", "discard": "optional", "first_turn_piles": 1, "wild_discard": true, "teams": false}, "round": 0, "scores": [0, 0], "origin": null, "preset": "open", "bots": [null, null], "target": null, "rounds": null, "minutes": null, "scoring": "winner", "title": "S"}','title');
INSERT INTO "table_players" VALUES('DC9KJM','5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257','{"seat": 1, "id": "be5d592e", "salt": "symN7Wo8ciuOkim5QK6Yj6xcK2e89th0", "winners": [0], "chat_ids": [], "phase": "over", "names": ["Mum", "Ben"], "rules": {"players": 2, "stock": 20, "start": "any", "completed": "restart", "discard": "optional", "first_turn_piles": 1, "wild_discard": true, "teams": false}, "round": 1, "scores": [100, 0], "origin": null, "preset": "open", "bots": [null, null], "target": null, "rounds": null, "minutes": null, "scoring": "winner", "title": null}','result');
INSERT INTO "table_players" VALUES('DC9KJM','45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7','{"seat": 0, "id": "a182c2ad", "salt": "TjJPcTb0GACGjQN88y8-oPjVUhNU2C9J", "winners": [0], "chat_ids": [], "phase": "over", "names": ["Mum", "Ben"], "rules": {"players": 2, "stock": 20, "start": "any", "completed": "restart", "discard": "optional", "first_turn_piles": 1, "wild_discard": true, "teams": false}, "round": 1, "scores": [100, 0], "origin": null, "preset": "open", "bots": [null, null], "target": null, "rounds": null, "minutes": null, "scoring": "winner", "title": null}','result');
INSERT INTO "table_players" VALUES('CJ7F7T','3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783','{"seat": 1, "id": "0a5e5579", "salt": "w4fAnSMvjFHKzXfNckOoy18r8daTCE2g", "winners": [0], "chat_ids": [], "phase": "over", "names": ["Mum", "Cy"], "rules": {"players": 2, "stock": 20, "start": "any", "completed": "restart", "discard": "optional", "first_turn_piles": 1, "wild_discard": true, "teams": false}, "round": 1, "scores": [100, 0], "origin": null, "preset": "open", "bots": [null, null], "target": null, "rounds": null, "minutes": null, "scoring": "winner", "title": null}','result');
INSERT INTO "table_players" VALUES('CJ7F7T','5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257','{"seat": 0, "id": "74c4d7d9", "salt": "fJ8BjxJkeRJGSB2uuOOPZDj0dR7ZTWd-", "winners": [0], "chat_ids": [], "phase": "over", "names": ["Mum", "Cy"], "rules": {"players": 2, "stock": 20, "start": "any", "completed": "restart", "discard": "optional", "first_turn_piles": 1, "wild_discard": true, "teams": false}, "round": 1, "scores": [100, 0], "origin": null, "preset": "open", "bots": [null, null], "target": null, "rounds": null, "minutes": null, "scoring": "winner", "title": null}','result');
CREATE TABLE tables (
	code TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	deals INTEGER NOT NULL, 
	changed DOUBLE NOT NULL, due DOUBLE, lasting BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('DPN39J','lobby',4,1.79871586412925291058e+09,NULL,1);
INSERT INTO "tables" VALUES('CK7DYD','over',1,1.798715864217808485e+09,NULL,0);
INSERT INTO "tables" VALUES('WMFYP4','over',1,1.79871586423269724849e+09,NULL,0);
INSERT INTO "tables" VALUES('NJRNCY','over',1,1.7987158642582659721e+09,NULL,0);
INSERT INTO "tables" VALUES('DWXXKM','over',1,1.79871586428655338288e+09,NULL,0);
INSERT INTO "tables" VALUES('EJD9PJ','over',1,1.79871586430089855195e+09,NULL,0);
INSERT INTO "tables" VALUES('YHRDNN','over',1,1.79871586431004905695e+09,NULL,0);
INSERT INTO "tables" VALUES('DC9KJM','over',1,1.7987158643314502239e+09,NULL,0);
INSERT INTO "tables" VALUES('CJ7F7T','over',1,1.7987158643635318279e+09,NULL,0);
CREATE INDEX ix_table_players_player ON table_players (player);
CREATE INDEX ix_merged_players_heir ON merged_players (heir);
CREATE INDEX ix_round_seats_history ON round_seats (player, finished, code, deal);
CREATE INDEX ix_round_seats_lineup ON round_seats (player, lineup, finished);
CREATE INDEX ix_tables_due ON tables (due);
CREATE INDEX ix_push_subscriptions_secret ON push_subscriptions (secret);
COMMIT;
