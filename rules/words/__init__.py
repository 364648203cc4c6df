"""The words, counts and lists that every typed line shares."""
