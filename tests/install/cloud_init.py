"""Real cloud-init, run by Debian's Python: it reads /boot/firmware as a Pi's does, checks it and runs its `bootcmd`."""

import json
import logging

from cloudinit import cloud, helpers, util
from cloudinit.config import cc_bootcmd, schema
from cloudinit.handlers.cloud_config import CloudConfigPartHandler
from cloudinit.sources.DataSourceNoCloud import DataSourceNoCloud

schema.validate_cloudconfig_file("/boot/firmware/user-data", schema.get_schema())
paths = helpers.Paths({"cloud_dir": "/run/cloud"})
system = {"datasource": {"NoCloud": {"seedfrom": "file:///boot/firmware/", "fs_label": None}}}
source = DataSourceNoCloud(system, None, paths)
assert source._get_data()
[part] = [part for part in source.get_userdata().walk() if not part.is_multipart()]
assert part.get_content_type() in CloudConfigPartHandler(paths).list_types()
config = util.load_yaml(util.fully_decoded_payload(part))
cc_bootcmd.handle("bootcmd", config, cloud.Cloud(source, paths, config, None, None), logging.getLogger(), [])
print(json.dumps(config))
