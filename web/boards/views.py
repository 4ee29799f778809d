"""Reading and writing the boards. A stranger reads what was posted on a public one."""

from contextlib import suppress
from functools import partial

from django.http import HttpRequest, HttpResponse

from web.site.forms import Form, found, leaf, with_form
from web.site.layout import page_view, show
from web.site.visitor import visitor_of
from world.boards import locks, service
from world.boards.models import Post
from world.boards.reading import Visit
from world.core.errors import Refused
from world.core.leaves import MOST_COUNTED, last_page
from world.core.pacing import ask_game, slow_reading_for_page
from world.core.saving import NotSaved


def _with_marks(visit: Visit, posts: list[Post]) -> list[tuple[Post, bool]]:
    return [(post, visit.is_unread(post)) for post in posts]


@page_view
def index(request: HttpRequest) -> HttpResponse:
    visit, words = Visit(visitor_of(request)), request.GET.get("q", "").strip()
    boards = [(forum, visit.unread_count(forum), visit.bookmark(forum).left) for forum in visit.forums.values()]
    context = {"boards": boards, "most": MOST_COUNTED, "words": words}
    try:
        if words:
            hits = leaf(request, partial(slow_reading_for_page, visit.search, words))
            context |= {"leaf": hits, "posts": _with_marks(visit, hits.rows)}
    except Refused as refusal:
        request.refusal = str(refusal)
    return show(request, "boards/index.html", context)


def _to_board(form: Form, board: int) -> str:
    forum = found(Visit(form.person).forums.get(board))
    if form["do"] == "catch up":
        service.catch_up(form.person, [forum])
    elif form["do"] in ("join", "leave"):
        service.follow(form.person, forum, joined=form["do"] == "join")
    else:
        return str(service.post(form.person, forum, form["subject"], form["text"]).path)
    return f"/boards/{board}/"


@with_form(_to_board)
def board(request: HttpRequest, board: int) -> HttpResponse:
    visit = Visit(visitor_of(request))
    forum = found(visit.forums.get(board))
    posts = leaf(request, partial(visit.listing, forum))
    context = {
        "forum": forum,
        "leaf": posts,
        "posts": _with_marks(visit, posts.rows),
        "left": visit.bookmark(forum).left,
    }
    context |= {"writes": locks.may_write(visit.person, forum), "is_public": forum.readers == locks.PUBLIC}
    return show(request, "boards/board.html", context)


def _post(visit: Visit, board: int, number: int, reply: int = 0) -> Post:
    forum = found(visit.forums.get(board))
    head: Post = found(visit.find(forum, number))
    return found(visit.find(forum, number, reply)) if reply else head


def _to_thread(form: Form, board: int, number: int) -> str:
    visit = Visit(form.person)
    head = _post(visit, board, number)
    if form["do"] in ("pin", "unpin"):
        service.pin(form.person, head, pinned=form["do"] == "pin")
        return head.path
    made = service.reply(form.person, head, form["text"])
    page = last_page(visit.reply_count(head))
    return f"{head.path}?page={page}#reply-{made.reply}"


@with_form(_to_thread)
def thread(request: HttpRequest, board: int, number: int) -> HttpResponse:
    visit = Visit(visitor_of(request))
    head = _post(visit, board, number)
    forum, replies = visit.forums[board], leaf(request, partial(visit.replies, head))
    if visit.is_unread(head):
        with suppress(NotSaved):
            ask_game(service.mark_read, visit.person, head)
    context = {"forum": forum, "head": head, "leaf": replies, "posts": [head] * (replies.number == 1) + replies.rows}
    context |= {"writes": locks.may_write(visit.person, forum), "is_public": forum.readers == locks.PUBLIC}
    return show(request, "boards/thread.html", context)


def _to_change(form: Form, board: int, number: int, reply: int) -> str:
    post = _post(Visit(form.person), board, number, reply)
    if form["do"] != "remove":
        service.edit(form.person, post, form["text"])
    elif service.remove(form.person, post) and not reply:
        return f"/boards/{board}/"
    return post.path


@with_form(_to_change)
def change(request: HttpRequest, board: int, number: int, reply: int) -> HttpResponse:
    visitor = found(visitor_of(request))
    post = _post(Visit(visitor), board, number, reply)
    found(post if visitor.staff or service.is_own(visitor, post) else None)
    return show(request, "boards/change.html", {"post": post, "own": service.is_own(visitor, post)})
