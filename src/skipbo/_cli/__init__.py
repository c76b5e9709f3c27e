"""One thin command per job, each importing what it needs only when run."""
