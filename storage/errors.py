"""What can go wrong with the data folder."""


class StorageError(Exception):
    """The database could not be read or written. A write that raises this stored nothing."""


class UnusableData(Exception):
    """The data folder cannot be used at all. The message tells the host why."""


class ChannelTaken(Exception):
    """The channel already has an open table."""
