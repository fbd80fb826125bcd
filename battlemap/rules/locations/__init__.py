"""Location battles, by the mass battle chapter of Low Fantasy Gaming."""
