"""The SOP format and its loading."""
