//! The types of playbooks and signatures; loading and linting. Knows nothing of evidence.
