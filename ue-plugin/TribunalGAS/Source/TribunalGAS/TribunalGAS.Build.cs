using UnrealBuildTool;

public class TribunalGAS : ModuleRules
{
	public TribunalGAS(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PublicDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "Engine", "GameplayAbilities", "GameplayTags", "Tribunal",
		});
		PrivateDependencyModuleNames.Add("GameplayTasks");
	}
}
