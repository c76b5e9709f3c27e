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
INSERT INTO "entries" VALUES('ABSENT',1,'checkpoint',1798190180.5,'{"version":1,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"a6e6faab","name":"Ann","bot":null,"token":"9d9f95682fa7cb059c9d5064597537173956337a336ab53dc50839024b5cc249","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"Oj7Ju_6wCAgT96XSaClvVelx87sJqfWM","guest":false,"stand_in":false,"left":false,"ready":false},null],"owner":"a6e6faab","host":"a6e6faab","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO "entries" VALUES('ABSENT',2,'setup',1798190180.5,'{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"a6e6faab","name":"Ann","bot":null,"token":"9d9f95682fa7cb059c9d5064597537173956337a336ab53dc50839024b5cc249","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"Oj7Ju_6wCAgT96XSaClvVelx87sJqfWM","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"32965f63","name":"Ben","bot":null,"token":"c7630837afa8bd7df0f2fbe2d060dda6be532de312e684fb0d7b7cfeafb43138","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"247Cl8DRtjwsZ0mhXLDMUEmp9ReOLCK1","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"a6e6faab","host":"a6e6faab","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO "entries" VALUES('ABSENT',3,'checkpoint',1798190180.5,'{"version":3,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"a6e6faab","name":"Ann","bot":null,"token":"9d9f95682fa7cb059c9d5064597537173956337a336ab53dc50839024b5cc249","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"Oj7Ju_6wCAgT96XSaClvVelx87sJqfWM","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"32965f63","name":"Ben","bot":null,"token":"c7630837afa8bd7df0f2fbe2d060dda6be532de312e684fb0d7b7cfeafb43138","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"247Cl8DRtjwsZ0mhXLDMUEmp9ReOLCK1","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"a6e6faab","host":"a6e6faab","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"0"},"chat":[]}');
INSERT INTO "entries" VALUES('ABSENT',4,'marks',1798190180.5,'{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"a6e6faab","name":"Ann","bot":null,"token":"9d9f95682fa7cb059c9d5064597537173956337a336ab53dc50839024b5cc249","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"Oj7Ju_6wCAgT96XSaClvVelx87sJqfWM","guest":false,"stand_in":true,"left":true,"ready":false},{"id":"32965f63","name":"Ben","bot":null,"token":"c7630837afa8bd7df0f2fbe2d060dda6be532de312e684fb0d7b7cfeafb43138","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"247Cl8DRtjwsZ0mhXLDMUEmp9ReOLCK1","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"32965f63","host":"32965f63","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO "entries" VALUES('ABSENT',5,'move',1798190180.5,'{"move":"S-B1=1","stand_in":true}');
INSERT INTO "entries" VALUES('ABSENT',6,'move',1798190180.5,'{"move":"H10-D1","stand_in":true}');
INSERT INTO "entries" VALUES('ABSENT',7,'move',1798190180.5,'{"move":"S-B2"}');
INSERT INTO "entries" VALUES('ABSENT',8,'move',1798190180.5,'{"move":"H2-B1"}');
INSERT INTO "entries" VALUES('ABSENT',9,'move',1798190180.5,'{"move":"H10-D1"}');
INSERT INTO "entries" VALUES('ABSENT',10,'move',1798190180.5,'{"move":"S-B3","stand_in":true}');
INSERT INTO "entries" VALUES('ANNSOL',1,'checkpoint',1798190120.5,'{"version":1,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c5b08d71","name":"Ann","bot":null,"token":"5da0ecde95f957bcfef969068c88a82d887ed9ae6574afdd78fdb276b77e2b21","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"vZrkOw3lPfhrEvT8ZJZznyYWzMA8V9jW","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"95456f30","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c5b08d71","host":"c5b08d71","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO "entries" VALUES('ANNSOL',2,'checkpoint',1798190120.5,'{"version":2,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c5b08d71","name":"Ann","bot":null,"token":"5da0ecde95f957bcfef969068c88a82d887ed9ae6574afdd78fdb276b77e2b21","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"vZrkOw3lPfhrEvT8ZJZznyYWzMA8V9jW","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"95456f30","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c5b08d71","host":"c5b08d71","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"9"},"chat":[]}');
INSERT INTO "entries" VALUES('ANNSOL',3,'helped',1798190120.5,'{"seat":0}');
INSERT INTO "entries" VALUES('ANNSOL',4,'move',1798190120.5,'{"move":"S-B1"}');
INSERT INTO "entries" VALUES('ANNSOL',5,'move',1798190120.5,'{"move":"H12-B1"}');
INSERT INTO "entries" VALUES('ANNSOL',6,'move',1798190120.5,'{"move":"H3-B1"}');
INSERT INTO "entries" VALUES('ANNSOL',7,'move',1798190120.5,'{"move":"H11-D1"}');
INSERT INTO "entries" VALUES('ANNSOL',8,'move',1798190120.5,'{"move":"S-B2"}');
INSERT INTO "entries" VALUES('ANNSOL',9,'move',1798190120.5,'{"move":"H1-D1"}');
INSERT INTO "entries" VALUES('ANNSOL',10,'move',1798190120.5,'{"move":"S-B3"}');
INSERT INTO "entries" VALUES('KEYLES',1,'checkpoint',1798190240.5,'{"version":1,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"0336a347","name":"Ann","bot":null,"token":"e067782e8fadf92a04441282cad7c5bbea3badefbc9770646d920615a4f2aaee","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"eAwAFlhQFax8m8VrW7Z2I0nZEUl-lXdW","guest":false,"stand_in":false,"left":false,"ready":false},null],"owner":"0336a347","host":"0336a347","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO "entries" VALUES('KEYLES',2,'setup',1798190240.5,'{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"0336a347","name":"Ann","bot":null,"token":"e067782e8fadf92a04441282cad7c5bbea3badefbc9770646d920615a4f2aaee","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"eAwAFlhQFax8m8VrW7Z2I0nZEUl-lXdW","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"3a429ca2","name":"Cat","bot":null,"token":"ee19543b6fbfb8892a16df7d66fb3b8faa36259786b58ba1ed1d6effe2143a5f","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"0336a347","host":"0336a347","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO "entries" VALUES('KEYLES',3,'checkpoint',1798190240.5,'{"version":3,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"0336a347","name":"Ann","bot":null,"token":"e067782e8fadf92a04441282cad7c5bbea3badefbc9770646d920615a4f2aaee","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"eAwAFlhQFax8m8VrW7Z2I0nZEUl-lXdW","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"3a429ca2","name":"Cat","bot":null,"token":"ee19543b6fbfb8892a16df7d66fb3b8faa36259786b58ba1ed1d6effe2143a5f","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"0336a347","host":"0336a347","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"10"},"chat":[]}');
INSERT INTO "entries" VALUES('KEYLES',4,'move',1798190240.5,'{"move":"S-B1"}');
INSERT INTO "entries" VALUES('KEYLES',5,'move',1798190240.5,'{"move":"H11-D1"}');
INSERT INTO "entries" VALUES('KEYLES',6,'move',1798190240.5,'{"move":"S-B2"}');
INSERT INTO "entries" VALUES('KEYLES',7,'move',1798190240.5,'{"move":"H10-B1"}');
INSERT INTO "entries" VALUES('KEYLES',8,'move',1798190240.5,'{"move":"H10-D1"}');
INSERT INTO "entries" VALUES('KEYLES',9,'move',1798190240.5,'{"move":"S-B2"}');
INSERT INTO "entries" VALUES('REMATC',1,'checkpoint',1798190000.5,'{"version":1,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c4957d5b","name":"Dora","bot":null,"token":"e622de989b47f6125ab64f0acb803aa74bb537865ff22e688d647fa29b848724","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"9cyjLDUAkHoHSUhZ8jvFTe_t5gM9LROC","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"a460a4d0","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c4957d5b","host":"c4957d5b","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO "entries" VALUES('REMATC',2,'checkpoint',1798190000.5,'{"version":2,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c4957d5b","name":"Dora","bot":null,"token":"e622de989b47f6125ab64f0acb803aa74bb537865ff22e688d647fa29b848724","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"9cyjLDUAkHoHSUhZ8jvFTe_t5gM9LROC","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"a460a4d0","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c4957d5b","host":"c4957d5b","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"7"},"chat":[]}');
INSERT INTO "entries" VALUES('REMATC',3,'move',1798190000.5,'{"move":"S-B1"}');
INSERT INTO "entries" VALUES('REMATC',4,'move',1798190000.5,'{"move":"H9-D1"}');
INSERT INTO "entries" VALUES('REMATC',5,'move',1798190000.5,'{"move":"S-B2"}');
INSERT INTO "entries" VALUES('REMATC',6,'move',1798190000.5,'{"move":"S-B2"}');
INSERT INTO "entries" VALUES('REMATC',7,'checkpoint',1798190000.5,'{"version":7,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c4957d5b","name":"Dora","bot":null,"token":"e622de989b47f6125ab64f0acb803aa74bb537865ff22e688d647fa29b848724","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"9cyjLDUAkHoHSUhZ8jvFTe_t5gM9LROC","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"a460a4d0","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c4957d5b","host":"c4957d5b","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":2,"game":{"starter":1,"results":[],"seed":"265128209521662981672513495581024584657"},"chat":[]}');
INSERT INTO "entries" VALUES('SHARED',1,'checkpoint',1798190060.5,'{"version":1,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"ef94b813","name":"Dora","bot":null,"token":"2d9e49821a4751df9b9053b0a7a7b1c3855cf9ffca74e1013584670331e20399","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"IDJ6p0yq--wo3bA40GY48J30lEYu2Z4m","guest":false,"stand_in":false,"left":false,"ready":false},null],"owner":"ef94b813","host":"ef94b813","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO "entries" VALUES('SHARED',2,'setup',1798190060.5,'{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"ef94b813","name":"Dora","bot":null,"token":"2d9e49821a4751df9b9053b0a7a7b1c3855cf9ffca74e1013584670331e20399","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"IDJ6p0yq--wo3bA40GY48J30lEYu2Z4m","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"145d19b9","name":"Ann","bot":null,"token":"bb54acc21b049a40dd84283189e500fbe3836246dfb8fbc95aadb78cad359c0c","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"BkGfDKj5aNGWehtClCZTGibuTsaQrRGe","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"ef94b813","host":"ef94b813","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO "entries" VALUES('SHARED',3,'chat',1798190060.5,'{"seat":0,"name":"Dora","text":"hello","reaction":null}');
INSERT INTO "entries" VALUES('SHARED',4,'checkpoint',1798190060.5,'{"version":3,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"ef94b813","name":"Dora","bot":null,"token":"2d9e49821a4751df9b9053b0a7a7b1c3855cf9ffca74e1013584670331e20399","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"IDJ6p0yq--wo3bA40GY48J30lEYu2Z4m","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"145d19b9","name":"Ann","bot":null,"token":"bb54acc21b049a40dd84283189e500fbe3836246dfb8fbc95aadb78cad359c0c","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"BkGfDKj5aNGWehtClCZTGibuTsaQrRGe","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"ef94b813","host":"ef94b813","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"8"},"chat":[{"id":3,"seat":0,"name":"Dora","text":"hello","reaction":null,"at":1798190060.5}]}');
INSERT INTO "entries" VALUES('SHARED',5,'move',1798190060.5,'{"move":"S-B1"}');
INSERT INTO "entries" VALUES('SHARED',6,'move',1798190060.5,'{"move":"H3-B1"}');
INSERT INTO "entries" VALUES('SHARED',7,'move',1798190060.5,'{"move":"H10-D1"}');
INSERT INTO "entries" VALUES('SHARED',8,'move',1798190060.5,'{"move":"S-B2"}');
INSERT INTO "entries" VALUES('SHARED',9,'move',1798190060.5,'{"move":"H6-D1"}');
INSERT INTO "entries" VALUES('SHARED',10,'move',1798190060.5,'{"move":"S-B3"}');
CREATE TABLE merged_players (
	player TEXT NOT NULL, 
	heir TEXT NOT NULL, 
	PRIMARY KEY (player)
);
INSERT INTO "merged_players" VALUES('5eec0dc419aa8337bf725f026fda9c78c1cb1c642eeaff9d6e1112f37783e942','5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257');
INSERT INTO "merged_players" VALUES('45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7','5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257');
CREATE TABLE reviews (
	code TEXT NOT NULL, 
	deal INTEGER NOT NULL, 
	figures TEXT NOT NULL, 
	review TEXT NOT NULL, 
	PRIMARY KEY (code, deal), 
	FOREIGN KEY(code, deal) REFERENCES rounds (code, deal) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES('SHARED',1,'[{"decisions":3,"mistakes":0,"given_away":0.0045,"luck":0.0779},{"decisions":2,"mistakes":0,"given_away":0.0027,"luck":-0.0779}]','{"judge":"bc023cc7-small","names":["Dora","Ann"],"result":{"winners":[0],"points":30,"blocked":false},"chances":[[0.9019,0.0981],[0.8929,0.1071],[0.8929,0.1071],[0.8554,0.1446],[0.9675,0.0325],[1.0,0.0],[1.0,0.0]],"sides":[{"seats":[0],"start":0.9239,"luck":0.0779,"given_away":0.0045,"received":0.0027,"end":1.0},{"seats":[1],"start":0.0761,"luck":-0.0779,"given_away":0.0027,"received":0.0045,"end":0.0}],"seats":[{"decisions":3,"mistakes":0,"given_away":0.0045,"costliest":[]},{"decisions":2,"mistakes":0,"given_away":0.0027,"costliest":[]}]}');
INSERT INTO "reviews" VALUES('ANNSOL',1,'[{"decisions":4,"mistakes":0,"given_away":0.0137,"luck":0.0866},{"decisions":2,"mistakes":0,"given_away":0.0032,"luck":-0.0866}]','{"judge":"bc023cc7-small","names":["Ann","Pip"],"result":{"winners":[0],"points":30,"blocked":false},"chances":[[0.9389,0.0611],[0.9251,0.0749],[0.9047,0.0953],[0.9047,0.0953],[0.923,0.077],[0.9797,0.0203],[1.0,0.0],[1.0,0.0]],"sides":[{"seats":[0],"start":0.9239,"luck":0.0866,"given_away":0.0137,"received":0.0032,"end":1.0},{"seats":[1],"start":0.0761,"luck":-0.0866,"given_away":0.0032,"received":0.0137,"end":0.0}],"seats":[{"decisions":4,"mistakes":0,"given_away":0.0137,"costliest":[{"at":1,"seat":0,"turn":1,"cost":0.0095,"chance":0.9251,"played":["H12-B1"],"line":["H9-D1"],"reasons":[{"kind":"discard_on_empty","params":{"card":9,"pile":1},"text":"Discard the 9 on the empty pile 1, where it covers nothing."}],"faults":[]}]},{"decisions":2,"mistakes":0,"given_away":0.0032,"costliest":[]}]}');
INSERT INTO "reviews" VALUES('ABSENT',1,'[{"decisions":3,"mistakes":0,"given_away":0.0039,"luck":0.0545},{"decisions":2,"mistakes":1,"given_away":0.0255,"luck":-0.0545}]','{"judge":"bc023cc7-small","names":["Ann","Ben"],"result":{"winners":[0],"points":30,"blocked":false},"chances":[[0.9598,0.0402],[0.8954,0.1046],[0.3953,0.6047],[0.7843,0.2157],[0.7843,0.2157],[1.0,0.0],[1.0,0.0]],"sides":[{"seats":[0],"start":0.9239,"luck":0.0545,"given_away":0.0039,"received":0.0255,"end":1.0},{"seats":[1],"start":0.0761,"luck":-0.0545,"given_away":0.0255,"received":0.0039,"end":0.0}],"seats":[{"decisions":3,"mistakes":0,"given_away":0.0039,"costliest":[]},{"decisions":2,"mistakes":1,"given_away":0.0255,"costliest":[{"at":3,"seat":1,"turn":2,"cost":0.0255,"chance":0.2157,"played":["H2-B1","H10-D1"],"line":["H9-D1"],"reasons":[{"kind":"discard_on_empty","params":{"card":9,"pile":1},"text":"Discard the 9 on the empty pile 1, where it covers nothing."},{"kind":"keep_wild","params":{},"text":"Keep your wild for a gap on the way to a stock card."}],"faults":[]}]}]}');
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
INSERT INTO "round_seats" VALUES('REMATC',1,0,'Dora',NULL,NULL,0,0,0,0);
INSERT INTO "round_seats" VALUES('REMATC',1,1,'Pip','casual',NULL,0,1,0,0);
INSERT INTO "round_seats" VALUES('SHARED',1,0,'Dora',NULL,NULL,0,1,0,0);
INSERT INTO "round_seats" VALUES('SHARED',1,1,'Ann',NULL,'5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257',0,0,0,0);
INSERT INTO "round_seats" VALUES('ANNSOL',1,0,'Ann',NULL,'5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257',0,1,1,0);
INSERT INTO "round_seats" VALUES('ANNSOL',1,1,'Pip','casual',NULL,0,0,0,0);
INSERT INTO "round_seats" VALUES('ABSENT',1,0,'Ann',NULL,'5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257',0,1,0,1);
INSERT INTO "round_seats" VALUES('ABSENT',1,1,'Ben',NULL,'6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456',0,0,0,0);
INSERT INTO "round_seats" VALUES('KEYLES',1,0,'Ann',NULL,'5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257',0,1,0,0);
INSERT INTO "round_seats" VALUES('KEYLES',1,1,'Cat',NULL,NULL,0,0,0,0);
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
INSERT INTO "rounds" VALUES('REMATC',1,1798190000.5,NULL,30,0,'{"format":1,"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"7","starter":0,"names":["Dora","Pip"],"moves":["S-B1","H9-D1","S-B2","S-B2"]}');
INSERT INTO "rounds" VALUES('SHARED',1,1798190060.5,NULL,30,0,'{"format":1,"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"8","starter":0,"names":["Dora","Ann"],"moves":["S-B1","H3-B1","H10-D1","S-B2","H6-D1","S-B3"]}');
INSERT INTO "rounds" VALUES('ANNSOL',1,1798190120.5,NULL,30,0,'{"format":1,"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"9","starter":0,"names":["Ann","Pip"],"moves":["S-B1","H12-B1","H3-B1","H11-D1","S-B2","H1-D1","S-B3"]}');
INSERT INTO "rounds" VALUES('ABSENT',1,1798190180.5,NULL,30,0,'{"format":1,"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"0","starter":0,"names":["Ann","Ben"],"moves":["S-B1=1","H10-D1","S-B2","H2-B1","H10-D1","S-B3"]}');
INSERT INTO "rounds" VALUES('KEYLES',1,1798190240.5,NULL,30,0,'{"format":1,"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"10","starter":0,"names":["Ann","Cat"],"moves":["S-B1","H11-D1","S-B2","H10-B1","H10-D1","S-B2"]}');
CREATE TABLE table_players (
	code TEXT NOT NULL, 
	player TEXT NOT NULL, 
	PRIMARY KEY (code, player), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "table_players" VALUES('REMATC','69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343');
CREATE TABLE tables (
	code TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	deals INTEGER NOT NULL, 
	changed DOUBLE NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('REMATC','playing',2,1798190000.5);
INSERT INTO "tables" VALUES('SHARED','over',1,1798190060.5);
INSERT INTO "tables" VALUES('ANNSOL','over',1,1798190120.5);
INSERT INTO "tables" VALUES('ABSENT','over',1,1798190180.5);
INSERT INTO "tables" VALUES('KEYLES','over',1,1798190240.5);
CREATE INDEX ix_table_players_player ON table_players (player);
CREATE INDEX ix_round_seats_player ON round_seats (player);
CREATE INDEX ix_merged_players_heir ON merged_players (heir);
COMMIT;
