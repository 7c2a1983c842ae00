#pragma once

#include "Containers/Array.h"

class FArchive
{
public:
	bool IsLoading() const { return bStandInLoading; }
	bool IsError() const { return bError; }
	void SetError() { bError = true; }
	void Serialize(void* Data, int64 Length);
	void SerializeIntPacked(uint32& Value) { Serialize(&Value, sizeof(Value)); }

	TArray<uint8> StandInBytes;
	bool bStandInLoading = false;

private:
	int32 Offset = 0;
	bool bError = false;
};
