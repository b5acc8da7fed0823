"""English as resumes and postings use it: words, sentences, verbs, figures and dates."""
