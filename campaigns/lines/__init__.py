"""Lines: `verb arguments key=value flag`, read against what each action declares."""
