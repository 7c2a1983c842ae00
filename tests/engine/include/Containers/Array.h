#pragma once

#include "CoreTypes.h"

#include <algorithm>
#include <vector>

template <typename T>
class TArray // [ALS]
{
public:
	TArray() = default;
	TArray(std::initializer_list<T> List)
		: Items(List)
	{
	}

	int32 Num() const { return static_cast<int32>(Items.size()); } // [ALS]
	bool IsEmpty() const { return Items.empty(); } // [ALS]
	bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Num(); } // [ALS]
	T* GetData() { return Items.data(); } // [ALS]
	const T* GetData() const { return Items.data(); } // [ALS]
	T& operator[](int32 Index) { return Items[Checked(Index)]; }
	const T& operator[](int32 Index) const { return Items[Checked(Index)]; }
	const T& Last() const { return (*this)[Num() - 1]; } // [ALS]
	bool operator==(const TArray& Other) const { return Items == Other.Items; }

	void Add(const T& Item) { Items.push_back(Item); } // [RST]
	T& AddDefaulted_GetRef() { return Items.emplace_back(); } // [ALS]
	void Append(const T* First, int32 Count) { Items.insert(Items.end(), First, First + Count); } // [CES]
	void Insert(const T& Item, int32 Index) { Items.insert(Items.begin() + Index, Item); } // [RST]
	void Init(const T& Item, int32 Count) { Items.assign(static_cast<size_t>(Count), Item); } // [CES]
	void SetNum(int32 Count) { Items.resize(static_cast<size_t>(Count)); } // [ALS]
	void Reset() { Items.clear(); } // [ALS]
	void Pop() { RemoveAt(Num() - 1); } // [CES]
	void RemoveAt(int32 Index) { Items.erase(Items.begin() + static_cast<std::ptrdiff_t>(Checked(Index))); } // [RST]
	int32 Remove(const T& Item) { return static_cast<int32>(std::erase(Items, Item)); } // [RST]
	bool Contains(const T& Item) const { return std::find(begin(), end(), Item) != end(); } // [ALS]
	void AddUnique(const T& Item) // [RST]
	{
		if (!Contains(Item))
		{
			Add(Item);
		}
	}

	template <typename PredicateType>
	int32 RemoveAll(PredicateType Predicate) // [ALS]
	{
		return static_cast<int32>(std::erase_if(Items, Predicate));
	}
	template <typename PredicateType>
	int32 IndexOfByPredicate(PredicateType Predicate) const // [recalled]
	{
		const T* Found = std::find_if(begin(), end(), Predicate);
		return Found == end() ? INDEX_NONE : static_cast<int32>(Found - begin());
	}
	template <typename PredicateType>
	T* FindByPredicate(PredicateType Predicate) // [ALS]
	{
		const int32 Index = IndexOfByPredicate(Predicate);
		return Index == INDEX_NONE ? nullptr : &(*this)[Index];
	}
	template <typename PredicateType = std::less<>>
	void Sort(PredicateType Predicate = {}) // [ALS]
	{
		// As in the engine, pointers are compared by what they point to.
		if constexpr (std::is_pointer_v<T>)
		{
			std::sort(begin(), end(), [&Predicate](T A, T B) { return Predicate(*A, *B); });
		}
		else
		{
			std::sort(begin(), end(), Predicate);
		}
	}

	T* begin() { return GetData(); }
	T* end() { return GetData() + Num(); }
	const T* begin() const { return GetData(); }
	const T* end() const { return GetData() + Num(); }

	template <typename PredicateType>
	bool ContainsByPredicate(PredicateType Predicate) const // [RST]
	{
		return IndexOfByPredicate(Predicate) != INDEX_NONE;
	}
	int32 IndexOfByKey(const T& Key) const // [recalled]
	{
		return IndexOfByPredicate([&Key](const T& Item) { return Item == Key; });
	}

private:
	size_t Checked(int32 Index) const
	{
		check(IsValidIndex(Index));
		return static_cast<size_t>(Index);
	}

	std::vector<T> Items;
};
