// Rust seeds its hash maps with ProcessPrng, which Wine 8 lacks. For tests only: this is never shipped.

// The exported name of RtlGenRandom.
__declspec(dllimport) unsigned char SystemFunction036(void* Buffer, unsigned long Length);

__declspec(dllexport) int ProcessPrng(void* Buffer, unsigned long long Length)
{
	return SystemFunction036(Buffer, (unsigned long)Length) != 0;
}
