"""Zip files from outside, in which a few bytes may stand for very many."""

import zipfile
from typing import IO, Any


class Archive(zipfile.ZipFile):
    """Give each `read` of a member a size: with none, it unpacks more than it declares."""

    def open(self, name: str | zipfile.ZipInfo, *how: Any, **options: Any) -> IO[bytes]:
        member = name if isinstance(name, zipfile.ZipInfo) else self.getinfo(name)
        # Python unpacks only these two a little at a time.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("it is not packed in the usual way")
        return super().open(member, *how, **options)
