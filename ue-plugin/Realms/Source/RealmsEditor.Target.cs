using UnrealBuildTool;

public class RealmsEditorTarget : TargetRules
{
	public RealmsEditorTarget(TargetInfo Target) : base(Target)
	{
		Type = TargetType.Editor;
		DefaultBuildSettings = BuildSettingsVersion.V7;
		IncludeOrderVersion = EngineIncludeOrderVersion.Unreal5_8;
		ExtraModuleNames.Add("Realms");
		ExtraModuleNames.Add("RealmsTests");
	}
}
