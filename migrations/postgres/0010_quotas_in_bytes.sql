-- Quotas count the size of an edition's pages.
ALTER TABLE editions ADD COLUMN bytes BIGINT NOT NULL DEFAULT 0;
UPDATE editions SET bytes = (SELECT COALESCE(SUM(octet_length(phrases)), 0) FROM phrase_pages WHERE edition_id = editions.id);

-- The guests at one address have one quota. This is a short digest of the address, which many addresses share.
ALTER TABLE editions ADD COLUMN guest_address TEXT;
ALTER TABLE rooms ADD COLUMN guest_address TEXT;
CREATE INDEX editions_by_guest_address ON editions (guest_address) WHERE guest_address IS NOT NULL;
CREATE INDEX rooms_by_guest_address ON rooms (guest_address) WHERE guest_address IS NOT NULL;
