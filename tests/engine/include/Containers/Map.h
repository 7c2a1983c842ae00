#pragma once

#include "Containers/Array.h"

template <typename KeyType, typename ValueType>
struct TPair // [RST]
{
	KeyType Key; // [RST]
	ValueType Value; // [ALS]
};

template <typename KeyType, typename ValueType>
class TMap // [ALS]
{
public:
	int32 Num() const { return Pairs.Num(); } // [ALS]
	ValueType& Add(const KeyType& Key, const ValueType& Value) { return FindOrAdd(Key) = Value; } // [RST]
	ValueType* Find(const KeyType& Key) { return const_cast<ValueType*>(std::as_const(*this).Find(Key)); } // [ALS]
	const ValueType* Find(const KeyType& Key) const // [ALS]
	{
		const int32 Index = IndexOf(Key);
		return Index == INDEX_NONE ? nullptr : &Pairs[Index].Value;
	}
	ValueType FindRef(const KeyType& Key) const // [CORO]
	{
		const ValueType* Found = Find(Key);
		return Found ? *Found : ValueType();
	}
	ValueType& FindOrAdd(const KeyType& Key) // [RST]
	{
		if (!Find(Key))
		{
			Pairs.Add({Key, ValueType()});
		}
		return *Find(Key);
	}
	void Remove(const KeyType& Key) // [RST]
	{
		if (Find(Key))
		{
			Pairs.RemoveAt(IndexOf(Key));
		}
	}
	void GenerateKeyArray(TArray<KeyType>& Keys) const // [CES]
	{
		Keys.Reset();
		for (const auto& Pair : Pairs)
		{
			Keys.Add(Pair.Key);
		}
	}

	auto begin() { return Pairs.begin(); }
	auto end() { return Pairs.end(); }
	auto begin() const { return Pairs.begin(); }
	auto end() const { return Pairs.end(); }

	void Reset() { Pairs.Reset(); } // [recalled]

private:
	int32 IndexOf(const KeyType& Key) const
	{
		return Pairs.IndexOfByPredicate([&Key](const auto& Pair) { return Pair.Key == Key; });
	}

	TArray<TPair<KeyType, ValueType>> Pairs;
};

template <typename T>
class TSet // [ALS]
{
public:
	int32 Num() const { return Items.Num(); } // [ALS]
	void Add(const T& Item) { Items.AddUnique(Item); } // [RST]
	bool Contains(const T& Item) const { return Items.Contains(Item); } // [ALS]

private:
	TArray<T> Items;
};
