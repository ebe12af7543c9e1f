"""Letters, the word index and scoring."""
