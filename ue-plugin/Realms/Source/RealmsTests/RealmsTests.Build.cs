using UnrealBuildTool;

// The automation tests named Tribunal.*. They play the sample in worlds of their own.
public class RealmsTests : ModuleRules
{
	public RealmsTests(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PrivateDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "Engine", "GameplayAbilities", "GameplayTags", "GameplayTasks", "Realms", "Tribunal",
			"TribunalGAS",
		});
	}
}
