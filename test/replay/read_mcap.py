"""Prints all that Python's mcap finds in a file, as JSON. Checksums are verified on the way."""

import json
import sys

from mcap.reader import make_reader

with open(sys.argv[1], "rb") as file:
    reader = make_reader(file, validate_crcs=True)
    summary = reader.get_summary()
    found = {
        "schemas": {schema.name: json.loads(schema.data) for schema in summary.schemas.values()},
        "count": summary.statistics.message_count,
        "messages": [
            {
                "topic": channel.topic,
                "schema": schema.name,
                "milliseconds": message.log_time // 1_000_000,
                "content": json.loads(message.data),
            }
            for schema, channel, message in reader.iter_messages(log_time_order=False)
        ],
        "metadata": {record.name: record.metadata for record in reader.iter_metadata()},
        "attachments": [attachment.name for attachment in reader.iter_attachments()],
    }
json.dump(found, sys.stdout)
