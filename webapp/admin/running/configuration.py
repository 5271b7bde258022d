"""Put a changed configuration in force."""

from indexer.ingest.host_fields import ColumnSamples, configure, with_facets
from indexer.ingest.records import RecordStore
from indexer.ingest.write.writer import Writer
from indexer.schema.configuration_checks import refuse
from webapp.admin.running.progress import JobProgress
from webapp.admin.tasks import (
    Configure,
)
from webapp.i18n.labels import N_


def save_configuration(task: Configure, writer: Writer, progress: JobProgress) -> str:
    samples = ColumnSamples(task.facets)
    if task.facets:
        samples.add_stored(RecordStore(writer.engine, writer.recovered_generation()))
    configuration, notices = with_facets(task.configuration, samples)
    # Compared under the lease. A form that was sent twice finds its own change.
    if writer.configuration().digest not in (task.digest, configuration.digest):
        refuse(N_("Someone else has changed the configuration meanwhile."))
    configure(writer, configuration)
    for notice in notices:
        if notice not in progress.status.notices:
            progress.say(notice)
    return N_("Saved. The site shows the change now.")
