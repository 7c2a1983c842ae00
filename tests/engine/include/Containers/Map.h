#pragma once

#include "Containers/Array.h"

template <typename KeyType, typename ValueType>
struct TPair
{
	KeyType Key;
	ValueType Value;
};

template <typename KeyType, typename ValueType>
class TMap
{
public:
	int32 Num() const { return Pairs.Num(); }
	ValueType& Add(const KeyType& Key, const ValueType& Value) { return FindOrAdd(Key) = Value; }
	ValueType* Find(const KeyType& Key) { return const_cast<ValueType*>(std::as_const(*this).Find(Key)); }
	const ValueType* Find(const KeyType& Key) const
	{
		const int32 Index = IndexOf(Key);
		return Index == INDEX_NONE ? nullptr : &Pairs[Index].Value;
	}
	ValueType FindRef(const KeyType& Key) const
	{
		const ValueType* Found = Find(Key);
		return Found ? *Found : ValueType();
	}
	ValueType& FindOrAdd(const KeyType& Key)
	{
		if (!Find(Key))
		{
			Pairs.Add({Key, ValueType()});
		}
		return *Find(Key);
	}
	void Remove(const KeyType& Key)
	{
		if (Find(Key))
		{
			Pairs.RemoveAt(IndexOf(Key));
		}
	}
	void GenerateKeyArray(TArray<KeyType>& Keys) const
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

	// Recalled.
	void Reset() { Pairs.Reset(); }

private:
	int32 IndexOf(const KeyType& Key) const
	{
		return Pairs.IndexOfByPredicate([&Key](const auto& Pair) { return Pair.Key == Key; });
	}

	TArray<TPair<KeyType, ValueType>> Pairs;
};

template <typename T>
class TSet
{
public:
	int32 Num() const { return Items.Num(); }
	void Add(const T& Item) { Items.AddUnique(Item); }
	bool Contains(const T& Item) const { return Items.Contains(Item); }

private:
	TArray<T> Items;
};
