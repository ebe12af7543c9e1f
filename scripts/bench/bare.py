"""The baseline: a FastAPI app with one route, which takes and returns a small model."""

from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()


class Question(BaseModel):
    word: str


class Answer(BaseModel):
    word: str
    found: bool


@app.post("/search")
async def search(question: Question) -> Answer:
    return Answer(word=question.word, found=True)
