// The plain page before the certificate's warning. It is opened as /c/PORT/CODE.

import { byId } from "../dom.js";

const [, , port, code] = location.pathname.split("/");
byId("onward").setAttribute("href", `https://${location.hostname}:${Number(port)}/camera#${code}`);
