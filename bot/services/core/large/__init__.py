"""Work that grows with a campaign, and must not hold up other servers."""
