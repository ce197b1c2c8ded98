//! Escalation archives and redaction.
