"""Sheets as people keep them: text, CSV, TSV and spreadsheets, to and from a sheet file's object."""
