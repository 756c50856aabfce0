"""How words are misspelled and misheard. Suggestions and cleanup share these models."""
