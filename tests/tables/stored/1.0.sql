BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE entries (
	code TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (code, seq), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "entries" VALUES('749ED7',1,'checkpoint',1798000000.0,'{"version":1,"setup":{"rules":{"players":3,"stock":[2,2,3],"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"930db751","name":"Zo\u00eb","bot":null,"token":"2084f49345c79a080fe18b8b4ee97f95a583179ca6c1bee34bf0cce10ed05ade","player":"c454bf59cf7e5121ea44dbf391dc79fa38d9566cc3ad4099214a04cc87f3213c","salt":"41m7rTO9yN9qAIgdFobHEe-HlBK_I7zz","guest":false,"stand_in":false,"left":false,"ready":false},null,{"id":"4f3d3d52","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"930db751","host":"930db751","target":500,"timer":600,"hints":true,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO "entries" VALUES('749ED7',2,'setup',1798000000.0,'{"rules":{"players":3,"stock":[2,2,3],"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"930db751","name":"Zo\u00eb","bot":null,"token":"2084f49345c79a080fe18b8b4ee97f95a583179ca6c1bee34bf0cce10ed05ade","player":"c454bf59cf7e5121ea44dbf391dc79fa38d9566cc3ad4099214a04cc87f3213c","salt":"41m7rTO9yN9qAIgdFobHEe-HlBK_I7zz","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"27b27b30","name":"\u674e\u660e","bot":null,"token":"2d63fd4fcb0d7bdb8cfe34bef75ab18b14583954f4dbccfbaa362d090eb9aba9","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false},{"id":"4f3d3d52","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"930db751","host":"930db751","target":500,"timer":600,"hints":true,"starter":null,"position":null,"origin":null}');
INSERT INTO "entries" VALUES('749ED7',3,'chat',1798000000.0,'{"seat":1,"name":"\u674e\u660e","text":"\ud83d\udc4b","reaction":null}');
INSERT INTO "entries" VALUES('749ED7',4,'checkpoint',1798000000.0,'{"version":3,"setup":{"rules":{"players":3,"stock":[2,2,3],"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"930db751","name":"Zo\u00eb","bot":null,"token":"2084f49345c79a080fe18b8b4ee97f95a583179ca6c1bee34bf0cce10ed05ade","player":"c454bf59cf7e5121ea44dbf391dc79fa38d9566cc3ad4099214a04cc87f3213c","salt":"41m7rTO9yN9qAIgdFobHEe-HlBK_I7zz","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"27b27b30","name":"\u674e\u660e","bot":null,"token":"2d63fd4fcb0d7bdb8cfe34bef75ab18b14583954f4dbccfbaa362d090eb9aba9","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false},{"id":"4f3d3d52","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"930db751","host":"930db751","target":500,"timer":600,"hints":true,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"7"},"chat":[{"id":3,"seat":1,"name":"\u674e\u660e","text":"\ud83d\udc4b","reaction":null,"at":1798000000.0}]}');
INSERT INTO "entries" VALUES('749ED7',5,'move',1798000000.0,'{"move":"S-B1"}');
INSERT INTO "entries" VALUES('749ED7',6,'move',1798000000.0,'{"move":"H12-D1"}');
INSERT INTO "entries" VALUES('749ED7',7,'move',1798000000.0,'{"move":"S-B2"}');
INSERT INTO "entries" VALUES('749ED7',8,'move',1798000000.0,'{"move":"S-B2"}');
INSERT INTO "entries" VALUES('749ED7',9,'marks',1798000000.0,'{"rules":{"players":3,"stock":[2,2,3],"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"930db751","name":"Zo\u00eb","bot":null,"token":"2084f49345c79a080fe18b8b4ee97f95a583179ca6c1bee34bf0cce10ed05ade","player":"c454bf59cf7e5121ea44dbf391dc79fa38d9566cc3ad4099214a04cc87f3213c","salt":"41m7rTO9yN9qAIgdFobHEe-HlBK_I7zz","guest":false,"stand_in":false,"left":false,"ready":true},{"id":"27b27b30","name":"\u674e\u660e","bot":null,"token":"2d63fd4fcb0d7bdb8cfe34bef75ab18b14583954f4dbccfbaa362d090eb9aba9","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false},{"id":"4f3d3d52","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"930db751","host":"930db751","target":500,"timer":600,"hints":true,"starter":null,"position":null,"origin":null}');
INSERT INTO "entries" VALUES('749ED7',10,'checkpoint',1798000000.0,'{"version":8,"setup":{"rules":{"players":3,"stock":[2,2,3],"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"930db751","name":"Zo\u00eb","bot":null,"token":"2084f49345c79a080fe18b8b4ee97f95a583179ca6c1bee34bf0cce10ed05ade","player":"c454bf59cf7e5121ea44dbf391dc79fa38d9566cc3ad4099214a04cc87f3213c","salt":"41m7rTO9yN9qAIgdFobHEe-HlBK_I7zz","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"27b27b30","name":"\u674e\u660e","bot":null,"token":"2d63fd4fcb0d7bdb8cfe34bef75ab18b14583954f4dbccfbaa362d090eb9aba9","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false},{"id":"4f3d3d52","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"930db751","host":"930db751","target":500,"timer":600,"hints":true,"starter":null,"position":null,"origin":null},"deal":2,"game":{"starter":0,"results":[{"winners":[1],"points":45,"blocked":false}],"seed":"11"},"chat":[{"id":3,"seat":1,"name":"\u674e\u660e","text":"\ud83d\udc4b","reaction":null,"at":1798000000.0}]}');
INSERT INTO "entries" VALUES('749ED7',11,'helped',1798000000.0,'{"seat":1}');
INSERT INTO "entries" VALUES('749ED7',12,'chat',1798000000.0,'{"seat":0,"name":"Zo\u00eb","text":null,"reaction":"clap"}');
INSERT INTO "entries" VALUES('749ED7',13,'marks',1798000000.0,'{"rules":{"players":3,"stock":[2,2,3],"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"930db751","name":"Zo\u00eb","bot":null,"token":"2084f49345c79a080fe18b8b4ee97f95a583179ca6c1bee34bf0cce10ed05ade","player":"c454bf59cf7e5121ea44dbf391dc79fa38d9566cc3ad4099214a04cc87f3213c","salt":"41m7rTO9yN9qAIgdFobHEe-HlBK_I7zz","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"27b27b30","name":"\u674e\u660e","bot":null,"token":"2d63fd4fcb0d7bdb8cfe34bef75ab18b14583954f4dbccfbaa362d090eb9aba9","player":null,"salt":null,"guest":false,"stand_in":true,"left":false,"ready":false},{"id":"4f3d3d52","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"930db751","host":"930db751","target":500,"timer":600,"hints":true,"starter":null,"position":null,"origin":null}');
INSERT INTO "entries" VALUES('749ED7',14,'move',1798000000.0,'{"move":"H7-B1","stand_in":true}');
INSERT INTO "entries" VALUES('749ED7',15,'marks',1798000000.0,'{"rules":{"players":3,"stock":[2,2,3],"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"930db751","name":"Zo\u00eb","bot":null,"token":"2084f49345c79a080fe18b8b4ee97f95a583179ca6c1bee34bf0cce10ed05ade","player":"c454bf59cf7e5121ea44dbf391dc79fa38d9566cc3ad4099214a04cc87f3213c","salt":"41m7rTO9yN9qAIgdFobHEe-HlBK_I7zz","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"27b27b30","name":"\u674e\u660e","bot":null,"token":"2d63fd4fcb0d7bdb8cfe34bef75ab18b14583954f4dbccfbaa362d090eb9aba9","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false},{"id":"4f3d3d52","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"930db751","host":"930db751","target":500,"timer":600,"hints":true,"starter":null,"position":null,"origin":null}');
INSERT INTO "entries" VALUES('749ED7',16,'move',1798000000.0,'{"move":"H8-B1"}');
INSERT INTO "entries" VALUES('749ED7',17,'move',1798000000.0,'{"move":"H9-B1"}');
INSERT INTO "entries" VALUES('749ED7',18,'move',1798000000.0,'{"move":"H8-D1"}');
INSERT INTO "entries" VALUES('749ED7',19,'move',1798000000.0,'{"move":"S-B2"}');
INSERT INTO "entries" VALUES('749ED7',20,'move',1798000000.0,'{"move":"S-B1"}');
INSERT INTO "entries" VALUES('749ED7',21,'move',1798000000.0,'{"move":"H4-B2"}');
INSERT INTO "entries" VALUES('749ED7',22,'move',1798000000.0,'{"move":"H6-D1"}');
INSERT INTO "entries" VALUES('X7E9FH',1,'checkpoint',1798000000.0,'{"version":1,"setup":{"rules":{"players":2,"stock":30,"start":"one","completed":"aside","discard":"required","first_turn_piles":4,"wild_discard":true,"teams":false},"seats":[{"id":"8070ff7d","name":"Ann","bot":null,"token":"fb08dac92142846e50dff6082dc8ef1378e407b70b118a5af43e8fc9e6ef2113","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false},{"id":"71e2fa65","name":"Pip","bot":"beginner","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"8070ff7d","host":"8070ff7d","target":null,"timer":null,"hints":null,"starter":null,"position":{"rules":{"players":2,"stock":30,"start":"one","completed":"aside","discard":"required","first_turn_piles":4,"wild_discard":true,"teams":false},"turn":0,"turns":2,"played":0,"started":0,"passes":0,"quiet":0,"building":[{"value":2,"cards":[1,2]},{"value":0,"cards":[]},{"value":0,"cards":[]},{"value":0,"cards":[]}],"draw":[11,10,9,8,7,6,5,4,3,2],"completed":[],"seats":[{"stock":[4,9],"hand":[3,4,9],"discards":[[],[],[],[]]},{"stock":[4,9],"hand":[],"discards":[[],[],[],[]]}]},"origin":"replay"},"deal":0,"game":null,"chat":[]}');
INSERT INTO "entries" VALUES('X7E9FH',2,'checkpoint',1798000000.0,'{"version":2,"setup":{"rules":{"players":2,"stock":30,"start":"one","completed":"aside","discard":"required","first_turn_piles":4,"wild_discard":true,"teams":false},"seats":[{"id":"8070ff7d","name":"Ann","bot":null,"token":"fb08dac92142846e50dff6082dc8ef1378e407b70b118a5af43e8fc9e6ef2113","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false},{"id":"71e2fa65","name":"Pip","bot":"beginner","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"8070ff7d","host":"8070ff7d","target":null,"timer":null,"hints":null,"starter":null,"position":{"rules":{"players":2,"stock":30,"start":"one","completed":"aside","discard":"required","first_turn_piles":4,"wild_discard":true,"teams":false},"turn":0,"turns":2,"played":0,"started":0,"passes":0,"quiet":0,"building":[{"value":2,"cards":[1,2]},{"value":0,"cards":[]},{"value":0,"cards":[]},{"value":0,"cards":[]}],"draw":[11,10,9,8,7,6,5,4,3,2],"completed":[],"seats":[{"stock":[4,9],"hand":[3,4,9],"discards":[[],[],[],[]]},{"stock":[4,9],"hand":[],"discards":[[],[],[],[]]}]},"origin":"replay"},"deal":1,"game":{"starter":0,"results":[],"seed":"7"},"chat":[]}');
INSERT INTO "entries" VALUES('X7E9FH',3,'move',1798000000.0,'{"move":"H3-B1"}');
INSERT INTO "entries" VALUES('X7E9FH',4,'move',1798000000.0,'{"move":"H4-B1"}');
INSERT INTO "entries" VALUES('X7E9FH',5,'undo',1798000000.0,'{"keep":1,"helped":[]}');
CREATE TABLE merged_players (
	player TEXT NOT NULL, 
	heir TEXT NOT NULL, 
	PRIMARY KEY (player)
);
INSERT INTO "merged_players" VALUES('c454bf59cf7e5121ea44dbf391dc79fa38d9566cc3ad4099214a04cc87f3213c','bada5a68b59c7d7a6acee3d12401b085d4f4e451fd0a544989e09b5ec4806889');
CREATE TABLE reviews (
	code TEXT NOT NULL, 
	deal INTEGER NOT NULL, 
	figures TEXT NOT NULL, 
	review TEXT NOT NULL, 
	PRIMARY KEY (code, deal), 
	FOREIGN KEY(code, deal) REFERENCES rounds (code, deal) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES('749ED7',1,'[{"decisions":2,"mistakes":1,"given_away":0.0111,"luck":-0.5378},{"decisions":2,"mistakes":0,"given_away":0.0,"luck":0.6641},{"decisions":0,"mistakes":0,"given_away":0.0,"luck":-0.1264}]','{"judge":"b1c584e6","names":["Zo\u00eb","\u674e\u660e","Pip"],"result":{"winners":[1],"points":45,"blocked":false},"chances":[[0.5121,0.3273,0.1606],[0.4828,0.3759,0.1413],[0.2115,0.5568,0.2316],[0.0,1.0,0.0],[0.0,1.0,0.0]],"sides":[{"seats":[0],"start":0.5489,"luck":-0.5378,"given_away":0.0111,"received":0.0,"end":0.0},{"seats":[1],"start":0.3258,"luck":0.6641,"given_away":0.0,"received":0.0101,"end":1.0},{"seats":[2],"start":0.1254,"luck":-0.1264,"given_away":0.0,"received":0.001,"end":0.0}],"seats":[{"decisions":2,"mistakes":1,"given_away":0.0111,"costliest":[{"at":1,"seat":0,"turn":1,"cost":0.0111,"chance":0.4828,"played":["H12-D1"],"line":["H1-D1"],"reasons":[{"kind":"discard_on_empty","params":{"card":1,"pile":1},"text":"Discard the 1 on the empty pile 1, where it covers nothing."},{"kind":"nothing_fits","params":{},"text":"None of your cards fits a building pile."}],"faults":[]}]},{"decisions":2,"mistakes":0,"given_away":0.0,"costliest":[]},{"decisions":0,"mistakes":0,"given_away":0.0,"costliest":[]}]}');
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
	stood_in BOOLEAN NOT NULL, 
	PRIMARY KEY (code, deal, seat), 
	FOREIGN KEY(code, deal) REFERENCES rounds (code, deal) ON DELETE CASCADE
);
INSERT INTO "round_seats" VALUES('749ED7',1,0,'Zoë',NULL,'bada5a68b59c7d7a6acee3d12401b085d4f4e451fd0a544989e09b5ec4806889',0,0,0,0);
INSERT INTO "round_seats" VALUES('749ED7',1,1,'李明',NULL,NULL,0,1,0,0);
INSERT INTO "round_seats" VALUES('749ED7',1,2,'Pip','casual',NULL,0,0,0,0);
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
INSERT INTO "rounds" VALUES('749ED7',1,1798000000.0,NULL,45,0,'{"format":1,"rules":{"players":3,"stock":[2,2,3],"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"7","starter":0,"names":["Zo\u00eb","\u674e\u660e","Pip"],"moves":["S-B1","H12-D1","S-B2","S-B2"]}');
CREATE TABLE table_players (
	code TEXT NOT NULL, 
	player TEXT NOT NULL, 
	PRIMARY KEY (code, player), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "table_players" VALUES('749ED7','c454bf59cf7e5121ea44dbf391dc79fa38d9566cc3ad4099214a04cc87f3213c');
CREATE TABLE tables (
	code TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	deals INTEGER NOT NULL, 
	changed DOUBLE NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('749ED7','playing',2,1798000000.0);
INSERT INTO "tables" VALUES('X7E9FH','playing',1,1798000000.0);
CREATE INDEX ix_table_players_player ON table_players (player);
CREATE INDEX ix_round_seats_player ON round_seats (player);
CREATE INDEX ix_merged_players_heir ON merged_players (heir);
COMMIT;
