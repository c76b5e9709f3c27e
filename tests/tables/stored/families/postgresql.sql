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
INSERT INTO entries VALUES ('FAMILY', 1, 'checkpoint', 1700000000, '{"version":1,"setup":{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"898d3778","name":"Ann","bot":null,"token":"e8c6cc7de438beebb9b5fcf51ac74c18dfc8c16c4f3e97769cda5cb11e2e8127","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"uNnwxB3F7aQj8MWUhPMnB3RrAwMOjFyN","guest":false,"stand_in":false,"left":false,"ready":false},null],"owner":"898d3778","host":"898d3778","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO entries VALUES ('FAMILY', 2, 'setup', 1700000000, '{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"898d3778","name":"Ann","bot":null,"token":"e8c6cc7de438beebb9b5fcf51ac74c18dfc8c16c4f3e97769cda5cb11e2e8127","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"uNnwxB3F7aQj8MWUhPMnB3RrAwMOjFyN","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"aa36326a","name":"Ben","bot":null,"token":"bba53f491691bb90e53fcb79e55cdd20ca6d57a1d45037651494b83d01b7df1b","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"rBaEdHm8OHQkbKd9WFiAhxzzEJTI1g5M","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"898d3778","host":"898d3778","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO entries VALUES ('FAMILY', 3, 'checkpoint', 1700000000, '{"version":3,"setup":{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"898d3778","name":"Ann","bot":null,"token":"e8c6cc7de438beebb9b5fcf51ac74c18dfc8c16c4f3e97769cda5cb11e2e8127","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"uNnwxB3F7aQj8MWUhPMnB3RrAwMOjFyN","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"aa36326a","name":"Ben","bot":null,"token":"bba53f491691bb90e53fcb79e55cdd20ca6d57a1d45037651494b83d01b7df1b","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"rBaEdHm8OHQkbKd9WFiAhxzzEJTI1g5M","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"898d3778","host":"898d3778","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"7"},"chat":[]}');
INSERT INTO entries VALUES ('FAMILY', 4, 'move', 1700000000, '{"move":"S-B1"}');
INSERT INTO entries VALUES ('FAMILY', 5, 'checkpoint', 1700086400, '{"version":5,"setup":{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"898d3778","name":"Ann","bot":null,"token":"e8c6cc7de438beebb9b5fcf51ac74c18dfc8c16c4f3e97769cda5cb11e2e8127","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"uNnwxB3F7aQj8MWUhPMnB3RrAwMOjFyN","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"aa36326a","name":"Ben","bot":null,"token":"bba53f491691bb90e53fcb79e55cdd20ca6d57a1d45037651494b83d01b7df1b","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"rBaEdHm8OHQkbKd9WFiAhxzzEJTI1g5M","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"898d3778","host":"898d3778","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":2,"game":{"starter":1,"results":[],"seed":"83680276863143945176905662512778956415"},"chat":[]}');
INSERT INTO entries VALUES ('FAMILY', 6, 'move', 1700086400, '{"move":"S-B1=1"}');
INSERT INTO entries VALUES ('FAMILY', 7, 'checkpoint', 1700172800, '{"version":7,"setup":{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"898d3778","name":"Ann","bot":null,"token":"e8c6cc7de438beebb9b5fcf51ac74c18dfc8c16c4f3e97769cda5cb11e2e8127","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"uNnwxB3F7aQj8MWUhPMnB3RrAwMOjFyN","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"aa36326a","name":"Ben","bot":null,"token":"bba53f491691bb90e53fcb79e55cdd20ca6d57a1d45037651494b83d01b7df1b","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"rBaEdHm8OHQkbKd9WFiAhxzzEJTI1g5M","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"898d3778","host":"898d3778","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":3,"game":{"starter":0,"results":[],"seed":"329660190356076168631675584209057489530"},"chat":[]}');
INSERT INTO entries VALUES ('FAMILY', 8, 'move', 1700172800, '{"move":"S-B1"}');
INSERT INTO entries VALUES ('FAMILY', 9, 'checkpoint', 1700172800, '{"version":9,"setup":{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"898d3778","name":"Ann","bot":null,"token":"e8c6cc7de438beebb9b5fcf51ac74c18dfc8c16c4f3e97769cda5cb11e2e8127","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"uNnwxB3F7aQj8MWUhPMnB3RrAwMOjFyN","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"aa36326a","name":"Ben","bot":null,"token":"bba53f491691bb90e53fcb79e55cdd20ca6d57a1d45037651494b83d01b7df1b","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"rBaEdHm8OHQkbKd9WFiAhxzzEJTI1g5M","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"898d3778","host":"898d3778","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":4,"game":{"starter":1,"results":[],"seed":"214110238992016822208811888179990157537"},"chat":[]}');
INSERT INTO entries VALUES ('FAMILY', 10, 'marks', 1700172800, '{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"898d3778","name":"Ann","bot":null,"token":"e8c6cc7de438beebb9b5fcf51ac74c18dfc8c16c4f3e97769cda5cb11e2e8127","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"uNnwxB3F7aQj8MWUhPMnB3RrAwMOjFyN","guest":false,"stand_in":true,"left":false,"ready":false},{"id":"aa36326a","name":"Ben","bot":null,"token":"bba53f491691bb90e53fcb79e55cdd20ca6d57a1d45037651494b83d01b7df1b","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"rBaEdHm8OHQkbKd9WFiAhxzzEJTI1g5M","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"898d3778","host":"898d3778","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO entries VALUES ('FAMILY', 11, 'marks', 1700172800, '{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"898d3778","name":"Ann","bot":null,"token":"e8c6cc7de438beebb9b5fcf51ac74c18dfc8c16c4f3e97769cda5cb11e2e8127","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"uNnwxB3F7aQj8MWUhPMnB3RrAwMOjFyN","guest":false,"stand_in":true,"left":false,"ready":false},{"id":"aa36326a","name":"Ben","bot":null,"token":"bba53f491691bb90e53fcb79e55cdd20ca6d57a1d45037651494b83d01b7df1b","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"rBaEdHm8OHQkbKd9WFiAhxzzEJTI1g5M","guest":false,"stand_in":true,"left":false,"ready":false}],"owner":"898d3778","host":"898d3778","target":null,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO entries VALUES ('FAMILY', 12, 'move', 1700172800, '{"move":"S-B1","stand_in":true}');
INSERT INTO entries VALUES ('MATCHD', 1, 'checkpoint', 1700000000, '{"version":1,"setup":{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c5cd80bc","name":"Ann","bot":null,"token":"0aa0f675b9d545301c51ce694264547f7b86e39dadad20ac50f736b2d06b3129","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"3Jgg62_65Ftp7C1ItW523_dqUwOaVvVc","guest":false,"stand_in":false,"left":false,"ready":false},null],"owner":"c5cd80bc","host":"c5cd80bc","target":60,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO entries VALUES ('MATCHD', 2, 'setup', 1700000000, '{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c5cd80bc","name":"Ann","bot":null,"token":"0aa0f675b9d545301c51ce694264547f7b86e39dadad20ac50f736b2d06b3129","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"3Jgg62_65Ftp7C1ItW523_dqUwOaVvVc","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"9b42a6bb","name":"Ben","bot":null,"token":"7af9cbe06fb49a3b3cf0b2e3bf1d021e60f686c1edf1c4bc0319b5364b0888f9","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"VRx-jmKRFuuShbz3KU1mJeyxYdsFgPQ1","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c5cd80bc","host":"c5cd80bc","target":60,"timer":null,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO entries VALUES ('MATCHD', 3, 'checkpoint', 1700000000, '{"version":3,"setup":{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c5cd80bc","name":"Ann","bot":null,"token":"0aa0f675b9d545301c51ce694264547f7b86e39dadad20ac50f736b2d06b3129","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"3Jgg62_65Ftp7C1ItW523_dqUwOaVvVc","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"9b42a6bb","name":"Ben","bot":null,"token":"7af9cbe06fb49a3b3cf0b2e3bf1d021e60f686c1edf1c4bc0319b5364b0888f9","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"VRx-jmKRFuuShbz3KU1mJeyxYdsFgPQ1","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c5cd80bc","host":"c5cd80bc","target":60,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"7"},"chat":[]}');
INSERT INTO entries VALUES ('MATCHD', 4, 'move', 1700000000, '{"move":"S-B1"}');
INSERT INTO entries VALUES ('MATCHD', 5, 'checkpoint', 1700000000, '{"version":5,"setup":{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c5cd80bc","name":"Ann","bot":null,"token":"0aa0f675b9d545301c51ce694264547f7b86e39dadad20ac50f736b2d06b3129","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"3Jgg62_65Ftp7C1ItW523_dqUwOaVvVc","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"9b42a6bb","name":"Ben","bot":null,"token":"7af9cbe06fb49a3b3cf0b2e3bf1d021e60f686c1edf1c4bc0319b5364b0888f9","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"VRx-jmKRFuuShbz3KU1mJeyxYdsFgPQ1","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c5cd80bc","host":"c5cd80bc","target":60,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":2,"game":{"starter":0,"results":[{"winners":[0],"points":30,"blocked":false}],"seed":"39347002878001878324916420309370115561"},"chat":[]}');
INSERT INTO entries VALUES ('MATCHD', 6, 'move', 1700000000, '{"move":"S-B1"}');
INSERT INTO entries VALUES ('MATCHD', 7, 'checkpoint', 1700000000, '{"version":7,"setup":{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c5cd80bc","name":"Ann","bot":null,"token":"0aa0f675b9d545301c51ce694264547f7b86e39dadad20ac50f736b2d06b3129","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"3Jgg62_65Ftp7C1ItW523_dqUwOaVvVc","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"9b42a6bb","name":"Ben","bot":null,"token":"7af9cbe06fb49a3b3cf0b2e3bf1d021e60f686c1edf1c4bc0319b5364b0888f9","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"VRx-jmKRFuuShbz3KU1mJeyxYdsFgPQ1","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c5cd80bc","host":"c5cd80bc","target":60,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":3,"game":{"starter":0,"results":[{"winners":[0],"points":30,"blocked":false},{"winners":[1],"points":30,"blocked":false}],"seed":"120918362566976208830278279253447493873"},"chat":[]}');
INSERT INTO entries VALUES ('MATCHD', 8, 'move', 1700000000, '{"move":"S-B1=1"}');
INSERT INTO entries VALUES ('MATCHD', 9, 'checkpoint', 1700000000, '{"version":9,"setup":{"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"c5cd80bc","name":"Ann","bot":null,"token":"0aa0f675b9d545301c51ce694264547f7b86e39dadad20ac50f736b2d06b3129","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"3Jgg62_65Ftp7C1ItW523_dqUwOaVvVc","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"9b42a6bb","name":"Ben","bot":null,"token":"7af9cbe06fb49a3b3cf0b2e3bf1d021e60f686c1edf1c4bc0319b5364b0888f9","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"VRx-jmKRFuuShbz3KU1mJeyxYdsFgPQ1","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"c5cd80bc","host":"c5cd80bc","target":60,"timer":null,"hints":null,"starter":null,"position":null,"origin":null},"deal":4,"game":{"starter":1,"results":[],"seed":"264157600436674671477211195993034623436"},"chat":[]}');
INSERT INTO entries VALUES ('MATCHD', 10, 'move', 1700000000, '{"move":"S-B1"}');
INSERT INTO entries VALUES ('POSTAL', 1, 'checkpoint', 1700000000, '{"version":1,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"f604567d","name":"Ann","bot":null,"token":"63097488d3c322d0f861d2380d0819ab44497d51289deca5dcd2d1b9ce90cc69","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"SroxlimR4GWHHPVRai6zV4rbyQ8bpOq5","guest":false,"stand_in":false,"left":false,"ready":false},null],"owner":"f604567d","host":"f604567d","target":null,"timer":86400,"hints":null,"starter":null,"position":null,"origin":null},"deal":0,"game":null,"chat":[]}');
INSERT INTO entries VALUES ('POSTAL', 2, 'setup', 1700000000, '{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"f604567d","name":"Ann","bot":null,"token":"63097488d3c322d0f861d2380d0819ab44497d51289deca5dcd2d1b9ce90cc69","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"SroxlimR4GWHHPVRai6zV4rbyQ8bpOq5","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"e857e3ce","name":"Ben","bot":null,"token":"bcdcaedb70c52fe827fd93e58634a8b2a8e2e3e929258822f5f0a5e940375d9f","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"50Xk5z3lqv497ANzlNIInTN76QDSNvvx","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"f604567d","host":"f604567d","target":null,"timer":86400,"hints":null,"starter":null,"position":null,"origin":null}');
INSERT INTO entries VALUES ('POSTAL', 3, 'checkpoint', 1700000000, '{"version":3,"setup":{"rules":{"players":2,"stock":20,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seats":[{"id":"f604567d","name":"Ann","bot":null,"token":"63097488d3c322d0f861d2380d0819ab44497d51289deca5dcd2d1b9ce90cc69","player":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1","salt":"SroxlimR4GWHHPVRai6zV4rbyQ8bpOq5","guest":false,"stand_in":false,"left":false,"ready":false},{"id":"e857e3ce","name":"Ben","bot":null,"token":"bcdcaedb70c52fe827fd93e58634a8b2a8e2e3e929258822f5f0a5e940375d9f","player":"6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456","salt":"50Xk5z3lqv497ANzlNIInTN76QDSNvvx","guest":false,"stand_in":false,"left":false,"ready":false}],"owner":"f604567d","host":"f604567d","target":null,"timer":86400,"hints":null,"starter":null,"position":null,"origin":null},"deal":1,"game":{"starter":0,"results":[],"seed":"7"},"chat":[]}');
INSERT INTO round_seats VALUES ('FAMILY', 1, 0, 'Ann', NULL, '49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1', false, true, false, false);
INSERT INTO round_seats VALUES ('FAMILY', 1, 1, 'Ben', NULL, '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456', false, false, false, false);
INSERT INTO round_seats VALUES ('FAMILY', 2, 0, 'Ann', NULL, '49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1', false, false, false, false);
INSERT INTO round_seats VALUES ('FAMILY', 2, 1, 'Ben', NULL, '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456', false, true, false, false);
INSERT INTO round_seats VALUES ('FAMILY', 3, 0, 'Ann', NULL, '49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1', false, true, false, false);
INSERT INTO round_seats VALUES ('FAMILY', 3, 1, 'Ben', NULL, '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456', false, false, false, false);
INSERT INTO round_seats VALUES ('FAMILY', 4, 0, 'Ann', NULL, '49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1', false, false, false, false);
INSERT INTO round_seats VALUES ('FAMILY', 4, 1, 'Ben', NULL, '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456', false, true, false, true);
INSERT INTO round_seats VALUES ('MATCHD', 1, 0, 'Ann', NULL, '49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1', false, true, false, false);
INSERT INTO round_seats VALUES ('MATCHD', 1, 1, 'Ben', NULL, '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456', false, false, false, false);
INSERT INTO round_seats VALUES ('MATCHD', 2, 0, 'Ann', NULL, '49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1', false, false, false, false);
INSERT INTO round_seats VALUES ('MATCHD', 2, 1, 'Ben', NULL, '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456', false, true, false, false);
INSERT INTO round_seats VALUES ('MATCHD', 3, 0, 'Ann', NULL, '49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1', false, true, false, false);
INSERT INTO round_seats VALUES ('MATCHD', 3, 1, 'Ben', NULL, '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456', false, false, false, false);
INSERT INTO round_seats VALUES ('MATCHD', 4, 0, 'Ann', NULL, '49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1', false, false, false, false);
INSERT INTO round_seats VALUES ('MATCHD', 4, 1, 'Ben', NULL, '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456', false, true, false, false);
INSERT INTO rounds VALUES ('FAMILY', 1, 1700000000, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"7","starter":0,"names":["Ann","Ben"],"moves":["S-B1"]}');
INSERT INTO rounds VALUES ('FAMILY', 2, 1700086400, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"83680276863143945176905662512778956415","starter":1,"names":["Ann","Ben"],"moves":["S-B1=1"]}');
INSERT INTO rounds VALUES ('FAMILY', 3, 1700172800, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"329660190356076168631675584209057489530","starter":0,"names":["Ann","Ben"],"moves":["S-B1"]}');
INSERT INTO rounds VALUES ('FAMILY', 4, 1700172800, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"214110238992016822208811888179990157537","starter":1,"names":["Ann","Ben"],"moves":["S-B1"]}');
INSERT INTO rounds VALUES ('MATCHD', 1, 1700000000, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"7","starter":0,"names":["Ann","Ben"],"moves":["S-B1"]}');
INSERT INTO rounds VALUES ('MATCHD', 2, 1700000000, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"39347002878001878324916420309370115561","starter":1,"names":["Ann","Ben"],"moves":["S-B1"]}');
INSERT INTO rounds VALUES ('MATCHD', 3, 1700000000, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"120918362566976208830278279253447493873","starter":0,"names":["Ann","Ben"],"moves":["S-B1=1"]}');
INSERT INTO rounds VALUES ('MATCHD', 4, 1700000000, NULL, 30, false, '{"format":1,"rules":{"players":2,"stock":1,"start":"any","completed":"restart","discard":"optional","first_turn_piles":1,"wild_discard":true,"teams":false},"seed":"264157600436674671477211195993034623436","starter":1,"names":["Ann","Ben"],"moves":["S-B1"]}');
INSERT INTO table_players VALUES ('MATCHD', '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456');
INSERT INTO table_players VALUES ('MATCHD', '49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1');
INSERT INTO table_players VALUES ('POSTAL', '6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456');
INSERT INTO table_players VALUES ('POSTAL', '49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1');
INSERT INTO tables VALUES ('FAMILY', 'over', 4, 1700172800);
INSERT INTO tables VALUES ('MATCHD', 'between', 4, 1700000000);
INSERT INTO tables VALUES ('POSTAL', 'playing', 1, 1700000000);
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
