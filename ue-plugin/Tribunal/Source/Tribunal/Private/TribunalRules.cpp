#include "TribunalRules.h"

#include "TribunalModule.h"
#include "TribunalRuleSet.h"

TArray<FTribunalProblem> FTribunalRules::Check()
{
	TArray<FTribunalProblem> Problems;
	FTribunalRuleSet::LoadProject(FTribunalModule::Get(), Problems);
	return Problems;
}
