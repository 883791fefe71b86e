-- Format 4, once the rooms are up to date: groups' tables, rivals, and what a recap is made from.

-- A guest's nickname in that room.
ALTER TABLE places ADD COLUMN going_by TEXT;

-- Both are set only for a person, in a finished match that compares people. `finish_place` counts
-- from 0. `counts_for` is the seat's player, or whoever has since come back under that guest's nickname.
ALTER TABLE seats ADD COLUMN finish_place INTEGER;
ALTER TABLE seats ADD COLUMN counts_for INTEGER;
CREATE INDEX seats_by_whom_they_count_for ON seats (counts_for) WHERE counts_for IS NOT NULL;

-- Its game, if it counts between rivals.
ALTER TABLE matches ADD COLUMN rivals_game TEXT;

-- The matches that count in a group's table: a private room's own, and a club's from elsewhere.
CREATE TABLE group_matches (
    room  TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (room, match)
) STRICT, WITHOUT ROWID;
CREATE INDEX group_matches_by_match ON group_matches (match);

-- A row of a group's table. A guest's outlasts the guest, under their nickname. One with neither a
-- player nor a nickname is shown to nobody.
CREATE TABLE group_people (
    id       INTEGER PRIMARY KEY,
    room     TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player   INTEGER REFERENCES players ON DELETE SET NULL,
    nickname TEXT COLLATE NOCASE,
    UNIQUE (player, room)
) STRICT;
CREATE INDEX group_people_by_room ON group_people (room, nickname);

-- How one match went for one of those: how many they were ahead of, level with and behind.
CREATE TABLE placings (
    person INTEGER NOT NULL REFERENCES group_people ON DELETE CASCADE,
    match  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat   INTEGER NOT NULL,
    day    INTEGER NOT NULL,
    game   TEXT NOT NULL,
    ahead  INTEGER NOT NULL,
    level  INTEGER NOT NULL,
    behind INTEGER NOT NULL,
    PRIMARY KEY (person, match)
) STRICT, WITHOUT ROWID;
CREATE INDEX placings_by_match ON placings (match);
CREATE INDEX placings_by_day ON placings (person, day);

-- The sums of `placings` and of `encounters`, so that a long history costs no more to read. The
-- triggers below keep them. A rivalry is counted for `first`, which is the lower id.
CREATE TABLE group_totals (
    person  INTEGER NOT NULL,
    game    TEXT NOT NULL,
    matches INTEGER NOT NULL,
    ahead   INTEGER NOT NULL,
    level   INTEGER NOT NULL,
    behind  INTEGER NOT NULL,
    PRIMARY KEY (person, game)
) STRICT, WITHOUT ROWID;
CREATE TABLE rivalries (
    first  INTEGER NOT NULL,
    second INTEGER NOT NULL,
    game   TEXT NOT NULL,
    ahead  INTEGER NOT NULL,
    level  INTEGER NOT NULL,
    behind INTEGER NOT NULL,
    PRIMARY KEY (first, second, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX rivalries_by_second ON rivalries (second);
CREATE INDEX empty_rivalries ON rivalries (game) WHERE ahead + level + behind = 0;

-- What a seat's placing must be.
CREATE VIEW comparisons AS SELECT own.match, own.seat, own.counts_for,
    finished / 86400 AS day, plan ->> 'game' AS game,
    (SELECT count(*) FROM seats WHERE match = own.match AND finish_place > own.finish_place) AS ahead,
    (SELECT count(*) - 1 FROM seats WHERE match = own.match AND finish_place = own.finish_place) AS level,
    (SELECT count(*) FROM seats WHERE match = own.match AND finish_place < own.finish_place) AS behind
FROM seats AS own JOIN matches ON id = own.match WHERE own.finish_place IS NOT NULL;

-- Every two rivals in a match, once from each one's seat. `lead` is 1 if `first` was ahead, and -1 if behind.
CREATE VIEW encounters AS SELECT own.match, own.seat, other.seat AS other_seat, rivals_game AS game,
    min(own.counts_for, other.counts_for) AS first, max(own.counts_for, other.counts_for) AS second,
    sign(other.finish_place - own.finish_place) * sign(other.counts_for - own.counts_for) AS lead
FROM seats AS own JOIN matches ON id = own.match JOIN seats AS other ON other.match = own.match
WHERE rivals_game IS NOT NULL AND +own.counts_for != +other.counts_for;

-- Every private room now keeps its evenings. `legs` has what each game of one gave that person,
-- and `evening_legs` has those games.
ALTER TABLE evenings ADD COLUMN person INTEGER REFERENCES group_people ON DELETE SET NULL;
ALTER TABLE evenings ADD COLUMN legs TEXT NOT NULL DEFAULT '[]';
CREATE INDEX evenings_by_person ON evenings (person, rank, day);
CREATE TABLE evening_legs (
    room   TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL,
    legs   TEXT NOT NULL,
    PRIMARY KEY (room, number)
) STRICT, WITHOUT ROWID;

-- What earlier formats stored is now counted.

CREATE TEMP TABLE parties AS SELECT code, party, club FROM rooms
WHERE json_valid(party) AND party ->> '$.plan.access' = 'friends';

UPDATE places SET going_by = member.value ->> 'nickname'
FROM parties, json_each(party, '$.members') AS member
WHERE room = code AND player = member.value ->> 'player';

-- A room that is not a club had only its last podium.
INSERT INTO evenings (room, number, position, day, rank, player, nickname, known_as, points, wins)
SELECT code, party ->> '$.evening.number', row.key, (party ->> '$.evening.last_result') / 86400,
    row.value ->> 'rank', players.id,
    iif(row.value ->> '$.player.name' LIKE '~%', substr(row.value ->> '$.player.name', 2), NULL),
    iif(row.value ->> '$.player.name' LIKE '~%', substr(row.value ->> '$.player.name', 2), NULL),
    row.value ->> '$.tally.points', row.value ->> '$.tally.wins'
FROM parties, json_each(party, '$.podium') AS row
JOIN players ON players.id = row.value ->> '$.player.id' AND NOT deleted
WHERE club IS NULL;

CREATE TEMP TABLE played AS SELECT id, room, outcome, plan ->> 'game' AS game,
    plan ->> 'access' = 'friends' AS is_private,
    plan -> '$.access.queue' IS NOT NULL AND plan ->> 'most_people' = 2 AS is_rated
FROM matches WHERE json_valid(plan) AND json_valid(outcome) AND plan ->> 'access' != 'solo';
CREATE UNIQUE INDEX temp.played_by_id ON played (id);

UPDATE matches SET rivals_game = game FROM played WHERE played.id = matches.id AND (is_private OR is_rated);

-- An expired room's code may have been given out again, so the room must know someone in the match.
INSERT INTO group_matches SELECT code, id FROM played JOIN parties ON code = room
WHERE is_private AND EXISTS (
    SELECT 1 FROM seats WHERE match = played.id AND (
        EXISTS (SELECT 1 FROM places WHERE places.room = code AND places.player = seats.player)
        OR EXISTS (SELECT 1 FROM evenings WHERE evenings.room = code AND evenings.player = seats.player)
    )
);
-- Then so was every later match under that code.
INSERT OR IGNORE INTO group_matches SELECT room, id FROM played
WHERE is_private AND id > (SELECT min(match) FROM group_matches WHERE group_matches.room = played.room);

-- Nothing says when someone joined a club, so its matches elsewhere go by today's members.
INSERT OR IGNORE INTO group_matches SELECT code, match
FROM parties JOIN places ON places.room = code JOIN seats USING (player) JOIN played ON id = match
WHERE club IS NOT NULL GROUP BY code, match
HAVING count(*) > 1 AND count(*) = (SELECT count(*) FROM seats AS every WHERE every.match = seats.match AND label IS NULL);

-- Format 1 kept winners, and no places.
UPDATE seats SET
    counts_for = (SELECT id FROM players WHERE id = player AND NOT deleted),
    finish_place = iif(outcome -> 'places' = '[]',
        seat NOT IN (SELECT value FROM json_each(outcome, '$.winners')),
        (SELECT place.key FROM json_each(outcome, '$.places') AS place, json_each(place.value) AS placed
         WHERE placed.value = seat))
FROM played WHERE played.id = match AND label IS NULL
    AND (is_private OR is_rated OR match IN (SELECT match FROM group_matches));
UPDATE seats SET counts_for = NULL WHERE counts_for IS NOT NULL AND finish_place IS NULL;

-- Guests of one nickname in one room are one person: whoever has the place, or else played last.
CREATE TEMP TABLE sitters AS SELECT group_matches.room, players.id AS player, max(match) AS last_match,
    EXISTS (SELECT 1 FROM places WHERE room = group_matches.room AND player = players.id) AS has_place,
    iif(name IS NULL, coalesce(
        (SELECT going_by FROM places WHERE room = group_matches.room AND player = players.id),
        (SELECT known_as FROM evenings WHERE room = group_matches.room AND player = players.id),
        nickname
    ), NULL) AS nickname
FROM group_matches JOIN seats USING (match) JOIN players ON players.id = counts_for GROUP BY 1, 2;
CREATE TEMP TABLE heirs AS SELECT room, player, nickname, iif(nickname IS NULL OR has_place, player,
    first_value(player) OVER (PARTITION BY room, lower(nickname) ORDER BY has_place DESC, last_match DESC)
) AS heir FROM sitters;
CREATE UNIQUE INDEX temp.heirs_by_room ON heirs (room, player);

INSERT INTO group_people SELECT NULL, room, player, nickname FROM heirs WHERE player = heir;
UPDATE seats SET counts_for = heir FROM heirs JOIN group_matches USING (room)
WHERE heirs.player != heir AND seats.match = group_matches.match AND seats.counts_for = heirs.player;
UPDATE seats SET finish_place = NULL, counts_for = NULL WHERE counts_for IS NOT NULL AND EXISTS (
    SELECT 1 FROM seats AS own WHERE own.match = seats.match AND +own.counts_for = seats.counts_for
    AND own.seat < seats.seat
);

INSERT INTO placings SELECT group_people.id, match, seat, day, game, ahead, level, behind
FROM group_matches JOIN comparisons USING (match)
JOIN group_people ON group_people.room = group_matches.room AND player = counts_for
WHERE ahead + level + behind > 0;

UPDATE evenings SET person = coalesce(
    (SELECT id FROM heirs JOIN group_people ON group_people.room = heirs.room AND group_people.player = heir
     WHERE heirs.room = evenings.room AND heirs.player = evenings.player),
    (SELECT id FROM group_people WHERE room = evenings.room AND nickname = known_as)
) WHERE EXISTS (
    SELECT 1 FROM evenings AS other WHERE (other.room, other.number) = (evenings.room, evenings.number)
    AND other.id != evenings.id
);

INSERT INTO group_totals SELECT person, game, count(*), sum(ahead), sum(level), sum(behind)
FROM placings GROUP BY person, game;
INSERT INTO rivalries SELECT first, second, game, sum(lead = 1), sum(lead = 0), sum(lead = -1)
FROM encounters WHERE seat < other_seat GROUP BY first, second, game;

DROP TABLE parties;
DROP TABLE played;
DROP TABLE sitters;
DROP TABLE heirs;

-- A placing is never updated, only deleted and inserted.
CREATE TRIGGER count_placing AFTER INSERT ON placings BEGIN
    INSERT INTO group_totals VALUES (new.person, new.game, 1, new.ahead, new.level, new.behind)
    ON CONFLICT DO UPDATE SET matches = matches + 1,
        ahead = ahead + new.ahead, level = level + new.level, behind = behind + new.behind;
END;
CREATE TRIGGER uncount_placing AFTER DELETE ON placings BEGIN
    UPDATE group_totals SET matches = matches - 1,
        ahead = ahead - old.ahead, level = level - old.level, behind = behind - old.behind
    WHERE person = old.person AND game = old.game;
    DELETE FROM group_totals WHERE person = old.person AND matches = 0;
END;

CREATE TRIGGER uncount_encounters BEFORE UPDATE OF finish_place, counts_for ON seats
WHEN old.counts_for IS NOT NULL BEGIN
    UPDATE rivalries SET ahead = ahead - (lead = 1), level = level - (lead = 0), behind = behind - (lead = -1)
    FROM encounters WHERE match = old.match AND seat = old.seat
    AND (rivalries.first, rivalries.second, rivalries.game) = (encounters.first, encounters.second, encounters.game);
    DELETE FROM rivalries WHERE ahead + level + behind = 0;
END;
CREATE TRIGGER count_encounters AFTER UPDATE OF finish_place, counts_for ON seats
WHEN new.counts_for IS NOT NULL BEGIN
    INSERT INTO rivalries SELECT first, second, game, lead = 1, lead = 0, lead = -1
    FROM encounters WHERE match = new.match AND seat = new.seat
    ON CONFLICT DO UPDATE SET
        ahead = ahead + excluded.ahead, level = level + excluded.level, behind = behind + excluded.behind;
END;

-- A match whose players have all gone is kept only for as long as a table counts it.
CREATE TRIGGER drop_unwanted_match AFTER DELETE ON group_matches BEGIN
    DELETE FROM matches WHERE id = old.match
    AND NOT EXISTS (SELECT 1 FROM group_matches WHERE match = old.match)
    AND NOT EXISTS (SELECT 1 FROM seats WHERE match = old.match AND coalesce(player, counts_for) IS NOT NULL);
END;
