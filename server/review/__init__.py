"""What is shown after a match. It is worked out from the record, in a worker process."""
