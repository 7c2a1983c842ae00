#pragma once

#include "CoreMinimal.h"

/** The contents of one file of a rule set. */
struct FTribunalRuleFile
{
	enum class EKind : uint8
	{
		Rules,
		/** A table that the rules import, under the path that the import resolves to. */
		Import,
		/** A scenario, for the rule tables that it holds. */
		Scenario,
		/** The rules that a scenario runner makes of its steps. */
		ScenarioSteps,
	};

	FString Name;
	TArray<uint8> Bytes;
	EKind Kind = EKind::Rules;
};

/** One thing that is wrong with the rules, or with the library that reads them. */
struct FTribunalProblem
{
	/** With the file and the line, where it has them. */
	FString Text;
	/** If not, it is a warning, and the rules still load. */
	bool bIsError = true;
};

/** The project's rules. */
struct TRIBUNAL_API FTribunalRules
{
	/** Reads them from disk again, and gives all that is wrong with them. */
	static TArray<FTribunalProblem> Check();
};
