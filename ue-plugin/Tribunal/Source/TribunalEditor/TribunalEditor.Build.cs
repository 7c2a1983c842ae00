using UnrealBuildTool;

public class TribunalEditor : ModuleRules
{
	public TribunalEditor(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PrivateDependencyModuleNames.AddRange(new string[] { "Core", "CoreUObject", "Engine", "Tribunal", "UnrealEd" });
	}
}
