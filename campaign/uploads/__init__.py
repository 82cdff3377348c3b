"""Pictures: re-encoding and storing them, who may fetch them, and sweeping those that nothing shows."""
