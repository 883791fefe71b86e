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
WHERE match IN (SELECT id FROM matches WHERE plan ->> 'game' IN ('tall-tales', 'doodle'))
    AND json_valid(entries);
