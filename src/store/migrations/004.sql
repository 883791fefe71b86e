-- Stored rooms are brought up to date afterwards, by parties.rs.

-- A daily try that scored nothing has no place. Its result stays. A place holds its score inverted.
DELETE FROM standings WHERE chart LIKE '%/daily/%' AND place >> 32 = 2147483647;

-- A strike, a wipe, a withdrawal and whether a seat can draw were logged as moves. They become
-- inputs of their own. An entry is [time, input], and a move is {"act": [seat, action]}.
UPDATE inputs SET entries = (
    SELECT json_group_array(json_array(value -> 0, json(CASE
        WHEN value ->> '$[1].act[1]' = 'wipe' THEN json_object('moderate', 'wipe')
        WHEN value ->> '$[1].act[1]' = 'withdraw' THEN
            json_object('moderate', json_object('withdraw', value -> '$[1].act[0]'))
        WHEN value -> '$[1].act[1].strike' IS NOT NULL THEN
            json_object('moderate', value -> '$[1].act[1]')
        WHEN value -> '$[1].act[1].can_draw' IS NOT NULL THEN
            json_object('moderate', json_object('can_draw',
                json_array(value -> '$[1].act[0]', value -> '$[1].act[1].can_draw')))
        ELSE value -> 1
    END)) ORDER BY key)
    FROM json_each(entries)
)
WHERE match IN (SELECT id FROM matches WHERE json_valid(plan) AND plan ->> 'game' IN ('tall-tales', 'doodle'))
    AND json_valid(entries);

-- Format 1 fixed no terms when a match began, so its matches get the likeliest ones.
UPDATE matches SET terms = json_object(
    'seats', json((
        SELECT json_group_array(json_object(
            'kind', entrant.value ->> 'sitter',
            'present', json('true'),
            'program', json(iif(
                coalesce(plan ->> '$.access.queue' LIKE '%/programs', driver != 'person'),
                'true', 'false'))
        ) ORDER BY seat)
        FROM json_each(opening, '$.entrants') AS entrant
        JOIN seats ON match = matches.id AND seat = entrant.key
    )),
    'meetings', json_array(),
    'rated', json(iif(plan -> '$.access.queue' IS NOT NULL AND plan ->> 'most_people' = 2, 'true', 'false')),
    'against_house', json(iif(plan ->> 'access' NOT IN ('solo', 'friends') AND EXISTS (
        SELECT 1 FROM json_each(opening, '$.entrants') WHERE value ->> 'sitter' = 'bot'
    ), 'true', 'false'))
) WHERE terms IS NULL AND json_valid(plan) AND json_valid(opening);

-- Its outcomes lack the fields that came later.
UPDATE matches SET outcome = json_set(outcome,
    '$.places', json_array(), '$.facts', json_array(), '$.barely_played', json_array(),
    '$.practice', json('false'),
    '$.scores', json((
        SELECT json_group_array(json_insert(value, '$.contested', json('false')) ORDER BY key)
        FROM json_each(outcome, '$.scores')
    ))
) WHERE json_valid(outcome) AND outcome -> 'places' IS NULL;

-- A queue for programs was told by the end of its name.
UPDATE matches SET plan = json_set(plan, '$.access.queue', json_object(
    'name', replace(plan ->> '$.access.queue', '/programs', ''),
    'for_programs', json(iif(plan ->> '$.access.queue' LIKE '%/programs', 'true', 'false'))
)) WHERE json_valid(plan) AND plan -> '$.access.queue' IS NOT NULL;

-- A daily's line to share was stored in words, and becomes its figures. CAST reads a leading number.
UPDATE dailies SET share = CASE
    WHEN share LIKE '%🐍 %, length %' THEN json_object(
        'score', CAST(substr(share, instr(share, '🐍 ') + 2) AS INTEGER),
        'length', CAST(substr(share, instr(share, 'length ') + 7) AS INTEGER))
    WHEN share LIKE '%: % of % moves won' THEN json_object(
        'solved', json(iif(share LIKE '%Solved:%', 'true', 'false')),
        'winning', CAST(substr(share, instr(share, ': ') + 2) AS INTEGER),
        'moves', CAST(substr(share, instr(share, ' of ') + 4) AS INTEGER))
    ELSE json_quote(share)
END;

-- A title was stored in words, and is now made from the config. Only a hall's name was nowhere else.
UPDATE matches SET plan = json_set(plan, '$.access.hall.label', plan ->> 'title')
WHERE json_valid(plan) AND plan -> '$.access.hall' IS NOT NULL;
ALTER TABLE rooms RENAME COLUMN title TO plan;

-- The friend for whom an empty seat is kept, until they take up a challenge.
ALTER TABLE seats ADD COLUMN kept_for INTEGER;
CREATE INDEX kept_seats ON seats (kept_for) WHERE kept_for IS NOT NULL;

-- When an account was last in the lobby or in a room. Earlier formats kept only when it sat down.
ALTER TABLE players ADD COLUMN came INTEGER;
UPDATE players SET came = (SELECT max(taken) FROM seats WHERE player = players.id AND moved)
WHERE name IS NOT NULL;
