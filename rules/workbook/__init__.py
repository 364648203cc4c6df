"""The GM's workbook: a campaign's lists as a spreadsheet, with a tab for each kind of entry."""
