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
INSERT INTO "entries" VALUES('HHAY33',1,'checkpoint',1.7987119921840388775e+09,'{"version":1,"setup":{"rules":{"players":4,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"3b9494b9","name":"Ann","bot":null,"token":"3952d553ac13618e36f116ebfc35e5a203120b72239b3479dc28e1f97db661e6","player":"87cf5dedc9d1aaf6ee7de6feae5d20dc06c13e7849f9f0e45b7e1710f3dab004","salt":"jRaWRFA6U19sU1DPoiRcbOz75ZcQspm_","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},null,null,null],"owner":"3b9494b9","host":"3b9494b9","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":"open","title":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[],"previous":null}','-1');
INSERT INTO "entries" VALUES('HHAY33',2,'setup',1.79871199247866415983e+09,'{"rules":{"players":4,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"3b9494b9","name":"Ann","bot":null,"token":"3952d553ac13618e36f116ebfc35e5a203120b72239b3479dc28e1f97db661e6","player":"87cf5dedc9d1aaf6ee7de6feae5d20dc06c13e7849f9f0e45b7e1710f3dab004","salt":"jRaWRFA6U19sU1DPoiRcbOz75ZcQspm_","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"0eccbd75","name":"Di","bot":null,"token":"9c6651fa369f15a530ca82286e97cb054b51a5bb4329dfbf6c7a283f9b3e4a8f","player":"87cf5dedc9d1aaf6ee7de6feae5d20dc06c13e7849f9f0e45b7e1710f3dab004","salt":"gNbUlq2ZTTy1ZErKYKME_NnrMRyPQvac","guest":true,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},null,null],"owner":"3b9494b9","host":"3b9494b9","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":"open","title":null,"position":null,"origin":null}','-1');
INSERT INTO "entries" VALUES('HHAY33',3,'setup',1.79871199290410137177e+09,'{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"3b9494b9","name":"Ann","bot":null,"token":"3952d553ac13618e36f116ebfc35e5a203120b72239b3479dc28e1f97db661e6","player":"87cf5dedc9d1aaf6ee7de6feae5d20dc06c13e7849f9f0e45b7e1710f3dab004","salt":"jRaWRFA6U19sU1DPoiRcbOz75ZcQspm_","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"0eccbd75","name":"Di","bot":null,"token":"9c6651fa369f15a530ca82286e97cb054b51a5bb4329dfbf6c7a283f9b3e4a8f","player":"87cf5dedc9d1aaf6ee7de6feae5d20dc06c13e7849f9f0e45b7e1710f3dab004","salt":"gNbUlq2ZTTy1ZErKYKME_NnrMRyPQvac","guest":true,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"3b9494b9","host":"3b9494b9","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":"open","title":null,"position":null,"origin":null}','-1');
INSERT INTO "entries" VALUES('HHAY33',4,'checkpoint',1.79871199297063302999e+09,'{"version":4,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"3b9494b9","name":"Ann","bot":null,"token":"3952d553ac13618e36f116ebfc35e5a203120b72239b3479dc28e1f97db661e6","player":"87cf5dedc9d1aaf6ee7de6feae5d20dc06c13e7849f9f0e45b7e1710f3dab004","salt":"jRaWRFA6U19sU1DPoiRcbOz75ZcQspm_","guest":false,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false},{"id":"0eccbd75","name":"Di","bot":null,"token":"9c6651fa369f15a530ca82286e97cb054b51a5bb4329dfbf6c7a283f9b3e4a8f","player":"87cf5dedc9d1aaf6ee7de6feae5d20dc06c13e7849f9f0e45b7e1710f3dab004","salt":"gNbUlq2ZTTy1ZErKYKME_NnrMRyPQvac","guest":true,"stand_in":false,"resting":false,"left":false,"ready":false,"claim":null,"missed":false,"resigned":false}],"owner":"3b9494b9","host":"3b9494b9","target":null,"rounds":null,"minutes":null,"scoring":"winner","timer":null,"hints":null,"starter":null,"preset":"open","title":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"earlier":0,"results":[],"seed":"176829055840760386547612038596363945674"},"chat":[],"previous":null}','0 20 20');
CREATE TABLE merged_players (
	player TEXT NOT NULL, 
	heir TEXT NOT NULL, 
	PRIMARY KEY (player)
);
INSERT INTO "merged_players" VALUES('860225ab9565fb4390aa2ea84734663d84549f297360cf388f87af5a448feeba','87cf5dedc9d1aaf6ee7de6feae5d20dc06c13e7849f9f0e45b7e1710f3dab004');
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
INSERT INTO "profiles" VALUES('87cf5dedc9d1aaf6ee7de6feae5d20dc06c13e7849f9f0e45b7e1710f3dab004','{"name": "Ann", "setup": "{\"preset\":\"classic\",\"changes\":{\"places\":3},\"rules\":{\"players\":2,\"stock\":30,\"start\":\"one\",\"completed\":\"aside\",\"discard\":\"required\",\"first_turn_piles\":4,\"wild_discard\":true,\"teams\":false,\"must_start\":true,\"must_play\":\"nothing\",\"restart_waits\":true,\"wild_on_wild\":true,\"wild_completes\":true,\"fill_discards\":false,\"highest\":12,\"hand\":5,\"places\":4,\"copies\":12,\"wilds\":18},\"bots\":[\"casual\"],\"starter\":null,\"target\":null,\"rounds\":null,\"minutes\":null,\"scoring\":\"winner\"}", "puzzles": {}}');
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
CREATE TABLE table_players (
	code TEXT NOT NULL, 
	player TEXT NOT NULL, summary TEXT, kept_for TEXT, 
	PRIMARY KEY (code, player), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "table_players" VALUES('HHAY33','87cf5dedc9d1aaf6ee7de6feae5d20dc06c13e7849f9f0e45b7e1710f3dab004','{"seat": 0, "id": "3b9494b9", "salt": "jRaWRFA6U19sU1DPoiRcbOz75ZcQspm_", "winners": [], "chat_ids": [], "phase": "playing", "names": ["Ann", "Di"], "rules": {"players": 2, "stock": 20, "start": "any", "completed": "restart", "discard": "optional", "first_turn_piles": 1, "wild_discard": true, "teams": false}, "round": 1, "scores": [0, 0], "origin": null, "preset": "open", "bots": [null, null], "target": null, "rounds": null, "minutes": null, "scoring": "winner", "title": null}',NULL);
CREATE TABLE tables (
	code TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	deals INTEGER NOT NULL, 
	changed DOUBLE NOT NULL, due DOUBLE, lasting BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('HHAY33','playing',1,1.79871199297063302999e+09,NULL,0);
CREATE INDEX ix_table_players_player ON table_players (player);
CREATE INDEX ix_merged_players_heir ON merged_players (heir);
CREATE INDEX ix_round_seats_history ON round_seats (player, finished, code, deal);
CREATE INDEX ix_round_seats_lineup ON round_seats (player, lineup, finished);
CREATE INDEX ix_tables_due ON tables (due);
CREATE INDEX ix_push_subscriptions_secret ON push_subscriptions (secret);
COMMIT;
