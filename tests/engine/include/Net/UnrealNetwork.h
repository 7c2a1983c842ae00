#pragma once

#include "CoreMinimal.h"

class UWorld;

enum ELifetimeCondition
{
	COND_None,
	COND_OwnerOnly
};

class FLifetimeProperty
{
public:
	const char* StandInName;
	ELifetimeCondition StandInCondition;
};

#define DOREPLIFETIME_CONDITION(Class, Property, Condition) \
	(static_cast<void>(&Class::Property), OutLifetimeProps.Add({#Property, Condition}))
#define DOREPLIFETIME(Class, Property) DOREPLIFETIME_CONDITION(Class, Property, COND_None)

struct FNetworkReplayDelegates
{
	static inline TMulticastDelegate<void(UWorld*)> OnPreScrub;
};
