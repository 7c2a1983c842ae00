// The statically linked part of Microsoft's C runtime, as far as Rust code uses it.

#include "startup.h"

typedef void (*Callback)(void);

// The linker sorts sections by the text after `$`, so these pairs enclose what other objects add.
#define MARK(Section) __attribute__((section(Section), used))
MARK(".CRT$XCA") static const Callback InitializersBegin = 0;
MARK(".CRT$XCZ") static const Callback InitializersEnd = 0;
MARK(".CRT$XLA") static const Callback ThreadCallbacksBegin = 0;
MARK(".CRT$XLZ") static const Callback ThreadCallbacksEnd = 0;
MARK(".tls") static char ThreadDataBegin = 0;
MARK(".tls$ZZZ") static char ThreadDataEnd = 0;

// The loader stores this image's slot for thread-local data here.
unsigned long _tls_index;

// IMAGE_TLS_DIRECTORY64, which the linker finds by this name.
const struct
{
	const char* DataBegin;
	const char* DataEnd;
	unsigned long* Index;
	const Callback* Callbacks;
	unsigned long ZeroFillSize;
	unsigned long Characteristics;
} _tls_used = {&ThreadDataBegin, &ThreadDataEnd, &_tls_index, &ThreadCallbacksBegin + 1, 0, 0};

// Code that uses floating point refers to this symbol, and never reads it.
int _fltused;

// A panic is thrown as a C++ exception, whose type descriptor points here. Types are matched by name.
const void* const TypeInfoTable __asm__("??_7type_info@@6B@") = 0;

__declspec(dllimport) void _initterm(const Callback* Begin, const Callback* End);

void RunInitializers(void)
{
	_initterm(&InitializersBegin, &InitializersEnd);
}

int _DllMainCRTStartup(void* Module, unsigned long Reason, void* Reserved)
{
	const unsigned long ProcessAttach = 1;
	if (Reason == ProcessAttach)
	{
		RunInitializers();
	}
	return 1;
}

// Called before a function takes a frame of RAX bytes. Windows grows a stack one guard page at a time, so each page
// is touched in order. Only R10, R11 and the flags may change.
__attribute__((naked)) void __chkstk(void)
{
	__asm__("	lea 8(%rsp), %r10\n"
			"	mov %r10, %r11\n"
			"	sub %rax, %r11\n"
			"1:	sub $4096, %r10\n"
			"	cmp %r11, %r10\n"
			"	jbe 2f\n"
			"	testb $0, (%r10)\n"
			"	jmp 1b\n"
			"2:	testb $0, (%r11)\n"
			"	ret\n");
}
