"""A Room's host on a real data folder, which can be killed and started again."""

import shutil

from fifteen_server.storage.folder import latest_unfinished, open_journal
from tests.support.room import chosen_of, settings_of


def open_latest(folder, kind="hosted", new=False, game=None, **options):
    """The journal and the settings that a command with these options would get."""
    games = [] if new else latest_unfinished(folder, kind)
    resume = games[0].path if games else None
    resume = game or resume
    return open_journal(
        folder,
        kind,
        settings_of(**options),
        resume=resume,
        chosen=chosen_of(options),
        sets_others_aside=new or bool(game),
    )


class SavingHost:
    def __init__(self, room, folder):
        self.room, self.folder, self.journal = room, folder, None

    async def start(self, cards="", own_name=None, pick=None, totals=None, **options):
        await self.kill()
        self.journal, settings = open_latest(self.folder, **options)
        await self.room.open(
            cards,
            journal=self.journal,
            settings=settings,
            own_name=own_name,
            pick=pick,
            totals=totals,
        )
        return self.journal

    async def kill(self):
        if self.journal:
            self.room.running.cancel()
            await self.room.stopped.wait()
            self.journal.close()
            self.journal = None

    def set_disk_full(self, is_full):
        self.journal._database.execute(f"PRAGMA query_only = {is_full}")

    def copy_as_after_a_crash(self, target):
        """Closing the journal would tidy its log, which a crash does not."""
        return shutil.copytree(self.folder, target, ignore=shutil.ignore_patterns("*-shm"))
