// The entry point of a program. It is an object of its own, so that a DLL needs no `main`.

#include "startup.h"

int main(int Count, char** Arguments);
__declspec(dllimport) void exit(int Status);

void mainCRTStartup(void)
{
	RunInitializers();
	// Rust asks Windows for the command line itself.
	exit(main(0, 0));
}
