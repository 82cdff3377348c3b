"""What is stored."""

from campaign.models.accounts import CaselessUserManager, Token, User
from campaign.models.campaigns import FORMAT, PUBLIC, Campaign, Invite, Membership
from campaign.models.forms import Draft, Submission
from campaign.models.game import Record
from campaign.models.jobs import Job, Task
from campaign.models.keys import digest, new_invite_code, new_key
from campaign.models.log import Audience, Entry, Event, Post, SearchText
from campaign.models.notifications import (
    Channel,
    FailedChannel,
    FeedMessage,
    Message,
    SiteValue,
    Subscription,
    TelegramLink,
)
from campaign.models.reading import Addressee, ReadMark
from campaign.models.world import Article, ArticleVersion, Upload

__all__ = [
    "FORMAT",
    "PUBLIC",
    "Addressee",
    "Article",
    "ArticleVersion",
    "Audience",
    "Campaign",
    "CaselessUserManager",
    "Channel",
    "Draft",
    "Entry",
    "Event",
    "FailedChannel",
    "FeedMessage",
    "Invite",
    "Job",
    "Membership",
    "Message",
    "Post",
    "ReadMark",
    "Record",
    "SearchText",
    "SiteValue",
    "Submission",
    "Subscription",
    "Task",
    "TelegramLink",
    "Token",
    "Upload",
    "User",
    "digest",
    "new_invite_code",
    "new_key",
]
