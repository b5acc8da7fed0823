"""Files and pasted text in; resumes and postings out."""
