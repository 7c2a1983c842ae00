#include "Editor.h"
#include "Logging/MessageLog.h"
#include "Modules/ModuleManager.h"
#include "TribunalRules.h"

/** At each Play, shows what is wrong with the rules in the message log. */
class FTribunalEditorModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		PlayHandle = FEditorDelegates::PreBeginPIE.AddStatic(&FTribunalEditorModule::CheckRules);
	}

	virtual void ShutdownModule() override { FEditorDelegates::PreBeginPIE.Remove(PlayHandle); }

private:
	static void CheckRules(const bool bIsSimulating)
	{
		FMessageLog Messages(TEXT("Tribunal"));
		// Each world that fails to start writes its own error there.
		Messages.SuppressLoggingToOutputLog(true);
		Messages.NewPage(NSLOCTEXT("Tribunal", "RulesPage", "Rules"));

		bool bFailed = false;
		for (const FTribunalProblem& Problem : FTribunalRules::Check())
		{
			if (Problem.bIsError)
			{
				bFailed = true;
				Messages.Error(FText::FromString(Problem.Text));
			}
			else
			{
				Messages.Warning(FText::FromString(Problem.Text));
			}
		}
		if (bFailed)
		{
			Messages.Notify(NSLOCTEXT("Tribunal", "RulesFailed", "Tribunal's rules did not load."));
		}
	}

	FDelegateHandle PlayHandle;
};

IMPLEMENT_MODULE(FTribunalEditorModule, TribunalEditor)
