CREATE TABLE alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE entries (
    code text NOT NULL,
    seq integer NOT NULL,
    kind text NOT NULL,
    at double precision NOT NULL,
    data text NOT NULL
);
CREATE TABLE merged_players (
    player text NOT NULL,
    heir text NOT NULL
);
CREATE TABLE reviews (
    code text NOT NULL,
    deal integer NOT NULL,
    figures text NOT NULL,
    review text NOT NULL
);
CREATE TABLE round_seats (
    code text NOT NULL,
    deal integer NOT NULL,
    seat integer NOT NULL,
    name text NOT NULL,
    bot text,
    player text,
    guest boolean NOT NULL,
    won boolean NOT NULL,
    helped boolean NOT NULL,
    stood_in boolean NOT NULL
);
CREATE TABLE rounds (
    code text NOT NULL,
    deal integer NOT NULL,
    finished double precision NOT NULL,
    origin text,
    points integer NOT NULL,
    blocked boolean NOT NULL,
    record text NOT NULL
);
CREATE TABLE table_players (
    code text NOT NULL,
    player text NOT NULL
);
CREATE TABLE tables (
    code text NOT NULL,
    phase text NOT NULL,
    deals integer NOT NULL,
    changed double precision NOT NULL
);
INSERT INTO alembic_version VALUES ('0003');
INSERT INTO entries VALUES ('REMATC', 1, 'checkpoint', 1798190000.5, '{"version":1,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"eb25ce40","name":"Dora","bot":null,"token":"7df4b36f7f9870cbb2b7238811f4a40df65286a7504c56723914fcf275f52a52","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"eFMk6a6m7qgMjtjrMgZXCwlb5-DqIQm9","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"8cafff74","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"eb25ce40","host":"eb25ce40","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO entries VALUES ('REMATC', 2, 'checkpoint', 1798190000.5, '{"version":2,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"eb25ce40","name":"Dora","bot":null,"token":"7df4b36f7f9870cbb2b7238811f4a40df65286a7504c56723914fcf275f52a52","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"eFMk6a6m7qgMjtjrMgZXCwlb5-DqIQm9","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"8cafff74","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"eb25ce40","host":"eb25ce40","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"7"},"chat":[]}');
INSERT INTO entries VALUES ('REMATC', 3, 'move', 1798190000.5, '{"move":"S-B1"}');
INSERT INTO entries VALUES ('REMATC', 4, 'move', 1798190000.5, '{"move":"H9-D1"}');
INSERT INTO entries VALUES ('REMATC', 5, 'move', 1798190000.5, '{"move":"S-B2"}');
INSERT INTO entries VALUES ('REMATC', 6, 'move', 1798190000.5, '{"move":"S-B2"}');
INSERT INTO entries VALUES ('REMATC', 7, 'checkpoint', 1798190000.5, '{"version":7,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"eb25ce40","name":"Dora","bot":null,"token":"7df4b36f7f9870cbb2b7238811f4a40df65286a7504c56723914fcf275f52a52","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"eFMk6a6m7qgMjtjrMgZXCwlb5-DqIQm9","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"8cafff74","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"eb25ce40","host":"eb25ce40","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":2,"game":{"starter":1,"results":[],"seed":"187124507015279823500293779716151945919"},"chat":[]}');
INSERT INTO entries VALUES ('SHARED', 1, 'checkpoint', 1798190060.5, '{"version":1,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"f6b394dd","name":"Dora","bot":null,"token":"959cacde6bc69d5ff00af37dd9973d577dadaa935920433b37973277706fa477","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"jnPJoc0-yLbhEHvw6oCmrC62zzctj4d-","guest":false,"stand_in":false,"left":false,"ready":false},null],"owner":"f6b394dd","host":"f6b394dd","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO entries VALUES ('SHARED', 2, 'setup', 1798190060.5, '{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"f6b394dd","name":"Dora","bot":null,"token":"959cacde6bc69d5ff00af37dd9973d577dadaa935920433b37973277706fa477","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"jnPJoc0-yLbhEHvw6oCmrC62zzctj4d-","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"c185a9c5","name":"Ann","bot":null,"token":"95471466ccb0add69d27fb6b852aa9792ec0dd9061d0d495b90739e150651e69","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"M9eCUFem0vGkTWRIPN50x0Zzs3LQ5gXK","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"f6b394dd","host":"f6b394dd","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO entries VALUES ('SHARED', 3, 'chat', 1798190060.5, '{"seat":0,"name":"Dora","text":"hello","reaction":null}');
INSERT INTO entries VALUES ('SHARED', 4, 'checkpoint', 1798190060.5, '{"version":3,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"f6b394dd","name":"Dora","bot":null,"token":"959cacde6bc69d5ff00af37dd9973d577dadaa935920433b37973277706fa477","player":"69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343","salt":"jnPJoc0-yLbhEHvw6oCmrC62zzctj4d-","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"c185a9c5","name":"Ann","bot":null,"token":"95471466ccb0add69d27fb6b852aa9792ec0dd9061d0d495b90739e150651e69","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"M9eCUFem0vGkTWRIPN50x0Zzs3LQ5gXK","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"f6b394dd","host":"f6b394dd","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"8"},"chat":[{"id":3,"seat":0,"name":"Dora","text":"hello","reaction":null,"at":1798190060.5}]}');
INSERT INTO entries VALUES ('SHARED', 5, 'move', 1798190060.5, '{"move":"S-B1"}');
INSERT INTO entries VALUES ('SHARED', 6, 'move', 1798190060.5, '{"move":"H3-B1"}');
INSERT INTO entries VALUES ('SHARED', 7, 'move', 1798190060.5, '{"move":"H10-D1"}');
INSERT INTO entries VALUES ('SHARED', 8, 'move', 1798190060.5, '{"move":"S-B2"}');
INSERT INTO entries VALUES ('SHARED', 9, 'move', 1798190060.5, '{"move":"H6-D1"}');
INSERT INTO entries VALUES ('SHARED', 10, 'move', 1798190060.5, '{"move":"S-B3"}');
INSERT INTO entries VALUES ('ANNSOL', 1, 'checkpoint', 1798190120.5, '{"version":1,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c4177ddf","name":"Ann","bot":null,"token":"556c5910a0dc9991cc0faeea00249297878bba27859e6c5b395cab5f4d3f39d2","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"AONmF_IqBTPMkNNi_Z9CLByeoORsIBSC","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"a0c446cc","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c4177ddf","host":"c4177ddf","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO entries VALUES ('ANNSOL', 2, 'checkpoint', 1798190120.5, '{"version":2,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c4177ddf","name":"Ann","bot":null,"token":"556c5910a0dc9991cc0faeea00249297878bba27859e6c5b395cab5f4d3f39d2","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"AONmF_IqBTPMkNNi_Z9CLByeoORsIBSC","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"a0c446cc","name":"Pip","bot":"casual","token":null,"player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c4177ddf","host":"c4177ddf","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"9"},"chat":[]}');
INSERT INTO entries VALUES ('ANNSOL', 3, 'helped', 1798190120.5, '{"seat":0}');
INSERT INTO entries VALUES ('ANNSOL', 4, 'move', 1798190120.5, '{"move":"S-B1"}');
INSERT INTO entries VALUES ('ANNSOL', 5, 'move', 1798190120.5, '{"move":"H12-B1"}');
INSERT INTO entries VALUES ('ANNSOL', 6, 'move', 1798190120.5, '{"move":"H3-B1"}');
INSERT INTO entries VALUES ('ANNSOL', 7, 'move', 1798190120.5, '{"move":"H11-D1"}');
INSERT INTO entries VALUES ('ANNSOL', 8, 'move', 1798190120.5, '{"move":"S-B2"}');
INSERT INTO entries VALUES ('ANNSOL', 9, 'move', 1798190120.5, '{"move":"H1-D1"}');
INSERT INTO entries VALUES ('ANNSOL', 10, 'move', 1798190120.5, '{"move":"S-B3"}');
INSERT INTO entries VALUES ('KEYLES', 1, 'checkpoint', 1798190240.5, '{"version":1,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"4a650b21","name":"Ann","bot":null,"token":"e913870ef80b27f42474ff7bea8070ced46cf4e3c662af5b35ca4ac2ebbf99e1","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"6V-DTW5VYZdScbecCmZdPf4tIw062yAh","guest":false,"stand_in":false,"left":false,"ready":false},null],"owner":"4a650b21","host":"4a650b21","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO entries VALUES ('KEYLES', 2, 'setup', 1798190240.5, '{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"4a650b21","name":"Ann","bot":null,"token":"e913870ef80b27f42474ff7bea8070ced46cf4e3c662af5b35ca4ac2ebbf99e1","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"6V-DTW5VYZdScbecCmZdPf4tIw062yAh","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"7730e980","name":"Cat","bot":null,"token":"a0224149b563c27e776e3506a68ac9ebce101018285b7a4932d0b1feb7ac62ed","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"4a650b21","host":"4a650b21","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO entries VALUES ('KEYLES', 3, 'checkpoint', 1798190240.5, '{"version":3,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"4a650b21","name":"Ann","bot":null,"token":"e913870ef80b27f42474ff7bea8070ced46cf4e3c662af5b35ca4ac2ebbf99e1","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"6V-DTW5VYZdScbecCmZdPf4tIw062yAh","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"7730e980","name":"Cat","bot":null,"token":"a0224149b563c27e776e3506a68ac9ebce101018285b7a4932d0b1feb7ac62ed","player":null,"salt":null,"guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"4a650b21","host":"4a650b21","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"10"},"chat":[]}');
INSERT INTO entries VALUES ('KEYLES', 4, 'move', 1798190240.5, '{"move":"S-B1"}');
INSERT INTO entries VALUES ('KEYLES', 5, 'move', 1798190240.5, '{"move":"H11-D1"}');
INSERT INTO entries VALUES ('KEYLES', 6, 'move', 1798190240.5, '{"move":"S-B2"}');
INSERT INTO entries VALUES ('KEYLES', 7, 'move', 1798190240.5, '{"move":"H10-B1"}');
INSERT INTO entries VALUES ('KEYLES', 8, 'move', 1798190240.5, '{"move":"H10-D1"}');
INSERT INTO entries VALUES ('KEYLES', 9, 'move', 1798190240.5, '{"move":"S-B2"}');
INSERT INTO entries VALUES ('ABSENT', 1, 'checkpoint', 1798190180.5, '{"version":1,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"2bc58801","name":"Ann","bot":null,"token":"540b31c2cc493727a4016599dbcdf5c18d81054f663dcf222d9f9126ccc71c06","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"9mtozOh-llNOjt51VP1Too0r-I2XlAfC","guest":false,"stand_in":false,"left":false,"ready":false},null],"owner":"2bc58801","host":"2bc58801","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO entries VALUES ('ABSENT', 2, 'setup', 1798190180.5, '{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"2bc58801","name":"Ann","bot":null,"token":"540b31c2cc493727a4016599dbcdf5c18d81054f663dcf222d9f9126ccc71c06","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"9mtozOh-llNOjt51VP1Too0r-I2XlAfC","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"87beb581","name":"Ben","bot":null,"token":"c2a71b131c8930dadd6a083b4c765216fca792f96d3068aebdf8b2f3758e3614","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"xBk1RF2AVjb5sa7rhvw2V0RxoHCt9aCR","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"2bc58801","host":"2bc58801","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO entries VALUES ('ABSENT', 3, 'checkpoint', 1798190180.5, '{"version":3,"setup":{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"2bc58801","name":"Ann","bot":null,"token":"540b31c2cc493727a4016599dbcdf5c18d81054f663dcf222d9f9126ccc71c06","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"9mtozOh-llNOjt51VP1Too0r-I2XlAfC","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"87beb581","name":"Ben","bot":null,"token":"c2a71b131c8930dadd6a083b4c765216fca792f96d3068aebdf8b2f3758e3614","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"xBk1RF2AVjb5sa7rhvw2V0RxoHCt9aCR","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"2bc58801","host":"2bc58801","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"0"},"chat":[]}');
INSERT INTO entries VALUES ('ABSENT', 4, 'marks', 1798190180.5, '{"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"2bc58801","name":"Ann","bot":null,"token":"540b31c2cc493727a4016599dbcdf5c18d81054f663dcf222d9f9126ccc71c06","player":"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7","salt":"9mtozOh-llNOjt51VP1Too0r-I2XlAfC","guest":false,"stand_in":true,"left":true,"ready":false},{"id":"87beb581","name":"Ben","bot":null,"token":"c2a71b131c8930dadd6a083b4c765216fca792f96d3068aebdf8b2f3758e3614","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"xBk1RF2AVjb5sa7rhvw2V0RxoHCt9aCR","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"87beb581","host":"87beb581","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO entries VALUES ('ABSENT', 5, 'move', 1798190180.5, '{"move":"S-B1=1","stand_in":true}');
INSERT INTO entries VALUES ('ABSENT', 6, 'move', 1798190180.5, '{"move":"H10-D1","stand_in":true}');
INSERT INTO entries VALUES ('ABSENT', 7, 'move', 1798190180.5, '{"move":"S-B2"}');
INSERT INTO entries VALUES ('ABSENT', 8, 'move', 1798190180.5, '{"move":"H2-B1"}');
INSERT INTO entries VALUES ('ABSENT', 9, 'move', 1798190180.5, '{"move":"H10-D1"}');
INSERT INTO entries VALUES ('ABSENT', 10, 'move', 1798190180.5, '{"move":"S-B3","stand_in":true}');
INSERT INTO merged_players VALUES ('5eec0dc419aa8337bf725f026fda9c78c1cb1c642eeaff9d6e1112f37783e942', '5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257');
INSERT INTO merged_players VALUES ('45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7', '5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257');
INSERT INTO reviews VALUES ('SHARED', 1, '[{"decisions":3,"mistakes":0,"given_away":0.0045,"luck":0.0779},{"decisions":2,"mistakes":0,"given_away":0.0027,"luck":-0.0779}]', '{"judge":"bc023cc7-small","names":["Dora","Ann"],"result":{"winners":[0],"points":30,"blocked":false},"chances":[[0.9019,0.0981],[0.8929,0.1071],[0.8929,0.1071],[0.8554,0.1446],[0.9675,0.0325],[1.0,0.0],[1.0,0.0]],"sides":[{"seats":[0],"start":0.9239,"luck":0.0779,"given_away":0.0045,"received":0.0027,"end":1.0},{"seats":[1],"start":0.0761,"luck":-0.0779,"given_away":0.0027,"received":0.0045,"end":0.0}],"seats":[{"decisions":3,"mistakes":0,"given_away":0.0045,"costliest":[]},{"decisions":2,"mistakes":0,"given_away":0.0027,"costliest":[]}]}');
INSERT INTO reviews VALUES ('ANNSOL', 1, '[{"decisions":4,"mistakes":0,"given_away":0.0137,"luck":0.0866},{"decisions":2,"mistakes":0,"given_away":0.0032,"luck":-0.0866}]', '{"judge":"bc023cc7-small","names":["Ann","Pip"],"result":{"winners":[0],"points":30,"blocked":false},"chances":[[0.9389,0.0611],[0.9251,0.0749],[0.9047,0.0953],[0.9047,0.0953],[0.923,0.077],[0.9797,0.0203],[1.0,0.0],[1.0,0.0]],"sides":[{"seats":[0],"start":0.9239,"luck":0.0866,"given_away":0.0137,"received":0.0032,"end":1.0},{"seats":[1],"start":0.0761,"luck":-0.0866,"given_away":0.0032,"received":0.0137,"end":0.0}],"seats":[{"decisions":4,"mistakes":0,"given_away":0.0137,"costliest":[{"at":1,"seat":0,"turn":1,"cost":0.0095,"chance":0.9251,"played":["H12-B1"],"line":["H9-D1"],"reasons":[{"kind":"discard_on_empty","params":{"card":9,"pile":1},"text":"Discard the 9 on the empty pile 1, where it covers nothing."}],"faults":[]}]},{"decisions":2,"mistakes":0,"given_away":0.0032,"costliest":[]}]}');
INSERT INTO reviews VALUES ('ABSENT', 1, '[{"decisions":3,"mistakes":0,"given_away":0.0039,"luck":0.0545},{"decisions":2,"mistakes":1,"given_away":0.0255,"luck":-0.0545}]', '{"judge":"bc023cc7-small","names":["Ann","Ben"],"result":{"winners":[0],"points":30,"blocked":false},"chances":[[0.9598,0.0402],[0.8954,0.1046],[0.3953,0.6047],[0.7843,0.2157],[0.7843,0.2157],[1.0,0.0],[1.0,0.0]],"sides":[{"seats":[0],"start":0.9239,"luck":0.0545,"given_away":0.0039,"received":0.0255,"end":1.0},{"seats":[1],"start":0.0761,"luck":-0.0545,"given_away":0.0255,"received":0.0039,"end":0.0}],"seats":[{"decisions":3,"mistakes":0,"given_away":0.0039,"costliest":[]},{"decisions":2,"mistakes":1,"given_away":0.0255,"costliest":[{"at":3,"seat":1,"turn":2,"cost":0.0255,"chance":0.2157,"played":["H2-B1","H10-D1"],"line":["H9-D1"],"reasons":[{"kind":"discard_on_empty","params":{"card":9,"pile":1},"text":"Discard the 9 on the empty pile 1, where it covers nothing."},{"kind":"keep_wild","params":{},"text":"Keep your wild for a gap on the way to a stock card."}],"faults":[]}]}]}');
INSERT INTO round_seats VALUES ('REMATC', 1, 1, 'Pip', 'casual', NULL, false, true, false, false);
INSERT INTO round_seats VALUES ('REMATC', 1, 0, 'Dora', NULL, NULL, false, false, false, false);
INSERT INTO round_seats VALUES ('SHARED', 1, 0, 'Dora', NULL, NULL, false, true, false, false);
INSERT INTO round_seats VALUES ('ANNSOL', 1, 1, 'Pip', 'casual', NULL, false, false, false, false);
INSERT INTO round_seats VALUES ('ABSENT', 1, 1, 'Ben', NULL, '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456', false, false, false, false);
INSERT INTO round_seats VALUES ('KEYLES', 1, 1, 'Cat', NULL, NULL, false, false, false, false);
INSERT INTO round_seats VALUES ('SHARED', 1, 1, 'Ann', NULL, '5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257', false, false, false, false);
INSERT INTO round_seats VALUES ('ANNSOL', 1, 0, 'Ann', NULL, '5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257', false, true, true, false);
INSERT INTO round_seats VALUES ('ABSENT', 1, 0, 'Ann', NULL, '5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257', false, true, false, true);
INSERT INTO round_seats VALUES ('KEYLES', 1, 0, 'Ann', NULL, '5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257', false, true, false, false);
INSERT INTO rounds VALUES ('REMATC', 1, 1798190000.5, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"7","starter":0,"names":["Dora","Pip"],"moves":["S-B1","H9-D1","S-B2","S-B2"]}');
INSERT INTO rounds VALUES ('SHARED', 1, 1798190060.5, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"8","starter":0,"names":["Dora","Ann"],"moves":["S-B1","H3-B1","H10-D1","S-B2","H6-D1","S-B3"]}');
INSERT INTO rounds VALUES ('ANNSOL', 1, 1798190120.5, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"9","starter":0,"names":["Ann","Pip"],"moves":["S-B1","H12-B1","H3-B1","H11-D1","S-B2","H1-D1","S-B3"]}');
INSERT INTO rounds VALUES ('ABSENT', 1, 1798190180.5, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"0","starter":0,"names":["Ann","Ben"],"moves":["S-B1=1","H10-D1","S-B2","H2-B1","H10-D1","S-B3"]}');
INSERT INTO rounds VALUES ('KEYLES', 1, 1798190240.5, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":2,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"10","starter":0,"names":["Ann","Cat"],"moves":["S-B1","H11-D1","S-B2","H10-B1","H10-D1","S-B2"]}');
INSERT INTO table_players VALUES ('REMATC', '69db31976ead37b85cc42a49c95fd06eec99cfd9b7ff219a25c0f59cb4049343');
INSERT INTO tables VALUES ('REMATC', 'playing', 2, 1798190000.5);
INSERT INTO tables VALUES ('SHARED', 'over', 1, 1798190060.5);
INSERT INTO tables VALUES ('ANNSOL', 'over', 1, 1798190120.5);
INSERT INTO tables VALUES ('ABSENT', 'over', 1, 1798190180.5);
INSERT INTO tables VALUES ('KEYLES', 'over', 1, 1798190240.5);
ALTER TABLE ONLY alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (code, seq);
ALTER TABLE ONLY merged_players
    ADD CONSTRAINT merged_players_pkey PRIMARY KEY (player);
ALTER TABLE ONLY reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (code, deal);
ALTER TABLE ONLY round_seats
    ADD CONSTRAINT round_seats_pkey PRIMARY KEY (code, deal, seat);
ALTER TABLE ONLY rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (code, deal);
ALTER TABLE ONLY table_players
    ADD CONSTRAINT table_players_pkey PRIMARY KEY (code, player);
ALTER TABLE ONLY tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (code);
CREATE INDEX ix_merged_players_heir ON merged_players USING btree (heir);
CREATE INDEX ix_round_seats_player ON round_seats USING btree (player);
CREATE INDEX ix_table_players_player ON table_players USING btree (player);
ALTER TABLE ONLY entries
    ADD CONSTRAINT entries_code_fkey FOREIGN KEY (code) REFERENCES tables(code) ON DELETE CASCADE;
ALTER TABLE ONLY reviews
    ADD CONSTRAINT reviews_code_deal_fkey FOREIGN KEY (code, deal) REFERENCES rounds(code, deal) ON DELETE CASCADE;
ALTER TABLE ONLY round_seats
    ADD CONSTRAINT round_seats_code_deal_fkey FOREIGN KEY (code, deal) REFERENCES rounds(code, deal) ON DELETE CASCADE;
ALTER TABLE ONLY rounds
    ADD CONSTRAINT rounds_code_fkey FOREIGN KEY (code) REFERENCES tables(code) ON DELETE CASCADE;
ALTER TABLE ONLY table_players
    ADD CONSTRAINT table_players_code_fkey FOREIGN KEY (code) REFERENCES tables(code) ON DELETE CASCADE;
