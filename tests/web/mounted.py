"""The service under a prefix, as a proxy or another app would have it."""

from fastapi import FastAPI

from service.app import create_app

site = FastAPI()
site.mount("/games/soup", create_app())
