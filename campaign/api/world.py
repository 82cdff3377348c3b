"""Articles and uploads."""

from typing import cast

from django.http import HttpRequest, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import AS, CampaignEndpoint, ReadingEndpoint, parameters, reply
from campaign.api.replies import ERRORS
from campaign.articles.reading import ArticleView, Heading, Version, VersionQuery
from campaign.uploads import storing
from campaign.uploads.access import picture_response
from rules.core.schema import Line, Model


class ArticleQuery(Model):
    q: Line = Field(default="", description="Words that the article must all have, in any form or letter case.")


class ArticleList(Model):
    results: list[Heading]


class ArticleReply(ArticleView):
    linked_from: list[str] = Field(description="The ids of the articles that link to it.")


class VersionList(Model):
    results: list[Version]


class UploadQuery(Model):
    small: bool = Field(default=False, description="The square version, for a portrait.")


class UploadReply(Model):
    id: str
    width: int
    height: int


class Articles(ReadingEndpoint):
    @extend_schema(
        operation_id="articles_list",
        summary="The articles that the caller may read, by title",
        parameters=parameters(ArticleQuery),
        responses={200: ArticleList} | ERRORS,
    )
    def get(self, request: Request, campaign: str) -> Response:
        articles, sought = self.reader.articles, self.query(ArticleQuery).q
        return reply(ArticleList(results=articles.having(sought) if sought else articles.headings))


class OneArticle(ReadingEndpoint):
    @extend_schema(summary="An article", parameters=[AS], responses={200: ArticleReply} | ERRORS)
    def get(self, request: Request, campaign: str, article: str) -> Response:
        found = self.reader.article(article).model_dump(exclude_unset=True)
        return Response(found | {"linked_from": [each.id for each in self.reader.linking_to(article)]})


class Versions(ReadingEndpoint):
    @extend_schema(
        summary="An article's earlier versions, newest first (GM)",
        parameters=parameters(VersionQuery),
        responses={200: VersionList} | ERRORS,
    )
    def get(self, request: Request, campaign: str, article: str) -> Response:
        return reply(VersionList(results=self.reader.articles.versions(article, self.query(VersionQuery).skip)))


class Uploads(CampaignEndpoint):
    @extend_schema(
        summary="Upload a picture: JPEG, PNG, WebP, GIF or HEIC",
        request={"image/*": OpenApiTypes.BINARY},
        responses={201: UploadReply} | ERRORS,
    )
    def post(self, request: Request, campaign: str) -> Response:
        # Read as a stream, because `request.body` has the much smaller size limit of a command.
        upload = storing.add(self.caller, campaign, cast(HttpRequest, request).read())
        return reply(UploadReply(id=upload.key, width=upload.width, height=upload.height), 201)


class OneUpload(ReadingEndpoint):
    @extend_schema(
        summary="A picture, as it is stored",
        parameters=parameters(UploadQuery),
        responses={(200, "image/webp"): OpenApiTypes.BINARY} | ERRORS,
    )
    def get(self, request: Request, campaign: str, upload: str) -> HttpResponse:
        return picture_response(self.reader.uploads, upload, small=self.query(UploadQuery).small)
