"""The rules of each system, which do not change while the app runs."""

from functools import cache

from demesne import api

reference = cache(api.rules)
