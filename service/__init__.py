"""Letter Soup: word soups, dice and key combos over HTTP.

The Python interface is `service.app.app`, `service.app.create_app` and
`service.settings.Settings`. Every other module is internal and may change in any release.
"""

__version__ = "2.0.0"
