// Every test file of this folder in one process, so that the browser starts once.

import "./balance.test.mjs";
import "./report.test.mjs";
