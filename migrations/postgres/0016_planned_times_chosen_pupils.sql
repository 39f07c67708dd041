-- While its class is archived, the times that an assignment had before that closed it.
ALTER TABLE assignments ADD COLUMN planned_opens_at BIGINT;
ALTER TABLE assignments ADD COLUMN planned_closes_at BIGINT;

-- Those whom work is set for by name. A pupil's row in marks can go when they leave the class, but this one stays.
CREATE TABLE chosen_pupils (
    assignment BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (assignment, player_id)
);
CREATE INDEX chosen_pupils_by_player ON chosen_pupils (player_id);

INSERT INTO chosen_pupils (assignment, player_id)
SELECT assignment, player_id FROM marks JOIN assignments ON number = assignment WHERE is_for_all = 0;
