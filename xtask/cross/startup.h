#pragma once

// Runs the image's static initializers. Its entry point calls this once.
void RunInitializers(void);
