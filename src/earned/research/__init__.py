"""Sources about the employer, and proofs of the applicant's public work."""
