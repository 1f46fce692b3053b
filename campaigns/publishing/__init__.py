"""The players' static site. `site.publish` is the way in."""
